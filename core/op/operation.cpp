#include "core/op/operation.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"

namespace ks {

bool Operation::gives_descriptor() const {
  return std::holds_alternative<GlyphField>(result_kind(Parameters(*this)));
}

const Field& Operation::field(std::string_view field_name) const {
  const auto found = std::ranges::find(fields, field_name, &Field::name);
  if (found == fields.end())
    throw UsageError(fmt::format("{0} has no --{1}; see 'kernelscope {0} --help'", name, field_name));
  return *found;
}

void Parameters::set(const Field& field, const FieldValue& value) {
  check_value(field, value);
  field.access.set(values_, value);
}

void Parameters::parse(std::string_view field_name, std::string_view text) {
  const Field& field = operation_->field(field_name);
  set(field, parse_value(field, get(field), text));
}

bool Parameters::uses(const Field& field) const {
  if (!field.only_with) return true;
  const Field& chooser = operation_->field(field.only_with->field);
  return format_value(chooser, get(chooser)) == field.only_with->value;
}

void Parameters::check() const {
  if (operation_->check != nullptr) operation_->check(*this);
}

std::string Parameters::flags() const {
  std::string text;
  for (const Field& field : operation_->fields) {
    if (!uses(field) || get(field) == field.access.get(operation_->defaults)) continue;
    text += fmt::format("{}--{} {}", text.empty() ? "" : " ", field.name, format_value(field, get(field)));
  }
  return text;
}

bool Parameters::operator==(const Parameters& other) const {
  return operation_ == other.operation_ && std::ranges::all_of(operation_->fields, [&](const Field& field) {
           return get(field) == other.get(field);
         });
}

}  // namespace ks
