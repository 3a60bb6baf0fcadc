#include "core/op/field.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/overloaded.h"
#include "core/learning/model.h"

namespace ks {
namespace {

using Path = std::filesystem::path;

bool is_between_limits(const Field& field, double number) {
  return number >= field.min && number <= field.max;
}

// What is wrong with the matrix, as the end of a sentence; empty if it is valid.
std::string fault_of(const Field& field, const Matrix& matrix) {
  const auto [width, height] = matrix.size;
  if (width < 1 || height < 1 || std::ssize(matrix.values) != width * height) return "has no numbers";
  if (std::max(width, height) > field.max_matrix_side)
    return fmt::format("is {} wide and {} high, and the limit is {}", width, height, field.max_matrix_side);
  if (field.odd && (width % 2 == 0 || height % 2 == 0))
    return fmt::format("is {} wide and {} high, but both sides must be odd, so that it has a centre", width,
                       height);
  for (const double number : matrix.values) {
    if (!is_between_limits(field, number))
      return fmt::format("has {}, and its numbers must be from {} to {}", number, field.min, field.max);
  }
  return "";
}

bool in_range(const Field& field, const FieldValue& value) {
  if (value.index() != field.initial.value.index()) return false;
  return std::visit(
      Overloaded{[&](int whole) {
                   if (!field.choices.empty()) return whole >= 0 && whole < std::ssize(field.choices);
                   return is_between_limits(field, whole) && (!field.odd || whole % 2 != 0) &&
                          (field.slider_step <= 1 || std::fmod(whole - field.min, field.slider_step) == 0);
                 },
                 [&](double real) { return is_between_limits(field, real); },
                 [&](Size size) {
                   return is_between_limits(field, size.width) && is_between_limits(field, size.height);
                 },
                 [](bool /*on*/) { return true; }, [](const std::string& /*text*/) { return true; },
                 [&](const Matrix& matrix) { return fault_of(field, matrix).empty(); },
                 [](const Path& /*file*/) { return true; }, [](const ModelRef& /*model*/) { return true; }},
      value);
}

FieldValue unset_value(const Field& field) {
  return std::visit([]<class Type>(const Type& /*example*/) { return FieldValue(Type{}); },
                    field.initial.value);
}

[[noreturn]] void refuse_value(const Field& field, std::string_view text) {
  throw UsageError(fmt::format("{} must be {}, not '{}'", field.name, describe_range(field), text));
}

[[noreturn]] void refuse_matrix(const Field& field, std::string_view fault) {
  throw UsageError(fmt::format("the grid of {} {}; write it like \"{}\"", field.name, fault,
                               format_value(field, field.initial.value)));
}

Matrix parse_matrix_of(const Field& field, std::string_view text) {
  Matrix matrix;
  try {
    matrix = parse_matrix(text);
  } catch (const UsageError& error) {
    refuse_matrix(field, error.what());
  }
  check_value(field, matrix);
  return matrix;
}

std::optional<FieldValue> parse_as_type(const Field& field, std::string_view text) {
  using Parsed = std::optional<FieldValue>;
  return std::visit(
      Overloaded{[&](int /*example*/) -> Parsed {
                   if (field.choices.empty()) return parse_integer(text);
                   return static_cast<int>(std::ranges::find(field.choices, text) - field.choices.begin());
                 },
                 [&](double /*example*/) -> Parsed { return parse_real(text); },
                 [&](Size /*example*/) -> Parsed { return parse_size(text); },
                 [&](bool /*example*/) -> Parsed {
                   return text == "true" || text == "false" ? Parsed(text == "true") : std::nullopt;
                 },
                 [&](const std::string& /*example*/) -> Parsed { return std::string(text); },
                 [&](const Matrix& /*example*/) -> Parsed { return parse_matrix_of(field, text); },
                 [&](const Path& /*example*/) -> Parsed { return Path(text); },
                 [](const ModelRef& /*example*/) -> Parsed { return std::nullopt; }},
      field.initial.value);
}

std::string describe_type(const Field& field) {
  const bool zero_is_unset = !field.when_unset.empty() && is_between_limits(field, 0);
  const std::string limits =
      fmt::format("from {} to {}{}", field.min, field.max, zero_is_unset ? " other than 0" : "");
  return std::visit(
      Overloaded{[&](int /*example*/) {
                   return (field.odd ? "an odd whole number " : "a whole number ") + limits +
                          (field.slider_step > 1 ? fmt::format(" in steps of {}", field.slider_step) : "");
                 },
                 [&](double /*example*/) { return "a number " + limits; },
                 [&](Size /*example*/) { return "N or WxH, each " + limits; },
                 [](bool /*example*/) -> std::string { return "true or false"; },
                 [](const std::string& /*example*/) -> std::string { return "any text"; },
                 [&](const Matrix& /*example*/) {
                   return fmt::format("rows of numbers like \"1,2,3;4,5,6;7,8,9\", with {}sides up to {}",
                                      field.odd ? "odd " : "", field.max_matrix_side);
                 },
                 [](const Path& /*example*/) -> std::string { return "a file"; },
                 [](const ModelRef& /*example*/) -> std::string { return "a .ksmodel file"; }},
      field.initial.value);
}

}  // namespace

std::string describe_range(const Field& field) {
  if (field.choices.size() == 1) return field.choices.front();
  if (!field.choices.empty()) return fmt::format("one of {}", fmt::join(field.choices, ", "));
  std::string text = describe_type(field);
  for (const Preset& preset : field.presets)
    text += (&preset == &field.presets.front() ? ", or one of " : ", ") + preset.name;
  return text;
}

bool is_unset(const Field& field, const FieldValue& value) {
  return !field.when_unset.empty() && value == unset_value(field);
}

std::string format_value(const Field& field, const FieldValue& value) {
  if (is_unset(field, value)) return field.when_unset;
  return std::visit(
      Overloaded{[&](int whole) {
                   return whole >= 0 && whole < std::ssize(field.choices) ? field.choices[whole]
                                                                          : std::to_string(whole);
                 },
                 [](double real) { return fmt::format("{}", real); },
                 [](Size size) { return fmt::format("{}x{}", size.width, size.height); },
                 [](bool on) { return fmt::format("{}", on); }, [](const std::string& text) { return text; },
                 [](const Matrix& matrix) { return format_matrix(matrix); },
                 [](const Path& file) { return file.string(); },
                 [](const ModelRef& model) {
                   return model && !model->file.empty() ? model->file.string() : "model.ksmodel";
                 }},
      value);
}

std::string describe_value(const Field& field, const FieldValue& value) {
  const auto preset = std::ranges::find(field.presets, value, &Preset::value);
  if (preset != field.presets.end()) return preset->name;
  constexpr std::size_t longest_grid = 30;  // characters
  if (const auto* matrix = std::get_if<Matrix>(&value);
      matrix != nullptr && format_matrix(*matrix).size() > longest_grid)
    return fmt::format("{}x{}", matrix->size.width, matrix->size.height);
  if (const auto* file = std::get_if<Path>(&value)) return file->filename().string();
  if (const auto* model = std::get_if<ModelRef>(&value); model != nullptr && *model)
    return (*model)->file.empty() ? "learned" : (*model)->file.filename().string();
  return format_value(field, value);
}

bool accepts(const Field& field, const FieldValue& value) {
  return is_unset(field, value) || in_range(field, value);
}

void check_value(const Field& field, const FieldValue& value) {
  if (accepts(field, value)) return;
  if (const auto* matrix = std::get_if<Matrix>(&value); matrix != nullptr && field.holds<Matrix>())
    refuse_matrix(field, fault_of(field, *matrix));
  refuse_value(field, format_value(field, value));
}

FieldValue parse_value(const Field& field, std::string_view text) {
  if (!field.when_unset.empty() && text == field.when_unset) return unset_value(field);
  const auto preset = std::ranges::find(field.presets, text, &Preset::name);
  if (preset != field.presets.end()) return preset->value;
  const std::optional<FieldValue> value = parse_as_type(field, text);
  if (!value || !in_range(field, *value) || is_unset(field, *value)) refuse_value(field, text);
  return *value;
}

}  // namespace ks
