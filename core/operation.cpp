#include "core/operation.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"

namespace ks {

void Parameters::set(const Field& field, const FieldValue& value) {
  check_value(field, value);
  field.access.set(values_, value);
}

void Parameters::parse(std::string_view field_name, std::string_view text) {
  const auto field = std::ranges::find(operation_->fields, field_name, &Field::name);
  if (field == operation_->fields.end()) {
    throw UsageError(
        fmt::format("{0} has no --{1}; see 'kernelscope {0} --help'", operation_->name, field_name));
  }
  set(*field, parse_value(*field, get(*field), text));
}

void Parameters::check() const {
  if (operation_->check != nullptr) operation_->check(*this);
}

std::string Parameters::flags() const {
  std::string text;
  for (const Field& field : operation_->fields) {
    if (get(field) == field.access.get(operation_->defaults)) continue;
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
