#include "core/op/field.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/base/error.h"

namespace ks {
namespace {

template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc{} || end != text.end()) return std::nullopt;
  return number;
}

bool in_range(const Field& field, const FieldValue& value) {
  const auto between = [&](double number) { return number >= field.min && number <= field.max; };
  if (const auto* size = std::get_if<Size>(&value)) return between(size->width) && between(size->height);
  if (const auto* real = std::get_if<double>(&value)) return between(*real);
  const int whole = std::get<int>(value);
  if (!field.choices.empty()) return whole >= 0 && whole < std::ssize(field.choices);
  return between(whole) && (!field.odd || whole % 2 == 1);
}

std::optional<FieldValue> parse_like(const Field& field, const FieldValue& example, std::string_view text) {
  if (!field.choices.empty())
    return static_cast<int>(std::ranges::find(field.choices, text) - field.choices.begin());
  if (std::holds_alternative<Size>(example)) return parse_size(text);
  if (std::holds_alternative<double>(example)) return parse_real(text);
  return parse_integer(text);
}

[[noreturn]] void refuse(const Field& field, const FieldValue& example, std::string_view text) {
  throw UsageError(fmt::format("{} must be {}, not '{}'", field.name, describe_range(field, example), text));
}

}  // namespace

std::string describe_range(const Field& field, const FieldValue& example) {
  if (field.choices.size() == 1) return std::string(field.choices.front());
  if (!field.choices.empty()) return fmt::format("one of {}", fmt::join(field.choices, ", "));
  std::string_view kind = field.odd ? "an odd whole number" : "a whole number";
  if (std::holds_alternative<double>(example)) kind = "a number";
  if (std::holds_alternative<Size>(example)) kind = "N or WxH, each";
  return fmt::format("{} from {} to {}", kind, field.min, field.max);
}

bool is_unset(const Field& field, const FieldValue& value) {
  return !field.when_unset.empty() && (value == FieldValue(0) || value == FieldValue(Size{}));
}

std::string format_value(const Field& field, const FieldValue& value) {
  if (is_unset(field, value)) return std::string(field.when_unset);
  if (const auto* size = std::get_if<Size>(&value)) return fmt::format("{}x{}", size->width, size->height);
  if (const auto* real = std::get_if<double>(&value)) return fmt::format("{}", *real);
  const int whole = std::get<int>(value);
  if (!field.choices.empty() && in_range(field, value)) return std::string(field.choices[whole]);
  return std::to_string(whole);
}

void check_value(const Field& field, const FieldValue& value) {
  if (!is_unset(field, value) && !in_range(field, value)) refuse(field, value, format_value(field, value));
}

FieldValue parse_value(const Field& field, const FieldValue& example, std::string_view text) {
  if (!field.when_unset.empty() && text == field.when_unset)
    return std::holds_alternative<Size>(example) ? FieldValue(Size{}) : FieldValue(0);
  const std::optional<FieldValue> value = parse_like(field, example, text);
  if (!value || !in_range(field, *value)) refuse(field, example, text);
  return *value;
}

std::optional<int> parse_integer(std::string_view text) {
  return parse_number<int>(text);
}

std::optional<double> parse_real(std::string_view text) {
  const std::optional<double> number = parse_number<double>(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

std::optional<Size> parse_size(std::string_view text) {
  const std::size_t cross = text.find_first_of("xX");
  const std::optional<int> width = parse_integer(text.substr(0, cross));
  const std::optional<int> height =
      cross == std::string_view::npos ? width : parse_integer(text.substr(cross + 1));
  if (!width || !height) return std::nullopt;
  return Size{*width, *height};
}

}  // namespace ks
