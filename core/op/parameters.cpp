#include "core/op/parameters.h"

#include <fmt/core.h>

#include "platform/shell.h"

namespace ks {

Parameters::Parameters(OperationRef operation) : operation_(std::move(operation)) {
  values_.reserve(operation_->fields.size());
  for (const Field& field : operation_->fields) {
    values_.push_back(field.initial.value);
    if (field.initial.store != nullptr) field.initial.store(typed_, field.initial.value);
  }
}

Parameters Parameters::defaults() const {
  Parameters fresh(operation_);
  if (model()) fresh.set_model(model());
  return fresh;
}

Parameters Parameters::carried_over_to(OperationRef edited) const {
  Parameters carried(std::move(edited));
  for (const Field& old_field : operation_->fields) {
    const Field* field = carried.operation().find_field(old_field.name);
    // A value that was never changed follows the new default.
    if (field == nullptr || get(old_field) == old_field.initial.value) continue;
    if (field->choices == old_field.choices && accepts(*field, get(old_field)))
      carried.set(*field, get(old_field));
  }
  return carried;
}

std::size_t Parameters::index_of(std::string_view field_name) const {
  return &operation_->field(field_name) - operation_->fields.data();
}

void Parameters::set(const Field& field, const FieldValue& value) {
  const std::size_t index = index_of(field.name);
  const Field& own = operation_->fields[index];
  check_value(own, value);
  values_[index] = value;
  if (own.initial.store != nullptr) own.initial.store(typed_, value);
}

void Parameters::parse(std::string_view field_name, std::string_view text) {
  const Field& field = operation_->field(field_name);
  set(field, parse_value(field, text));
}

bool Parameters::uses(const Field& field) const {
  if (!field.only_with) return true;
  const Field& chooser = operation_->field(field.only_with->field);
  return format_value(chooser, get(chooser)) == field.only_with->value;
}

void Parameters::check() const {
  if (operation_->check) operation_->check(*this);
}

bool Parameters::gives_picture() const {
  return defaults().result_kind()->is_picture();
}

bool Parameters::gives_descriptor() const {
  return defaults().result_kind()->has_descriptor();
}

std::vector<const Field*> Parameters::changed_fields() const {
  std::vector<const Field*> changed;
  for (const Field& field : operation_->fields) {
    if (uses(field) && get(field) != field.initial.value) changed.push_back(&field);
  }
  return changed;
}

std::string Parameters::flags() const {
  std::string text;
  for (const Field* field : changed_fields()) {
    if (field->trains && model()) continue;
    text += fmt::format("{}--{} {}", text.empty() ? "" : " ", field->name,
                        platform::quoted_for_shell(format_value(*field, get(*field))));
  }
  return text;
}

std::string Parameters::describe() const {
  std::string text;
  for (const Field* field : changed_fields())
    text += fmt::format("{}{} {}", text.empty() ? "" : " ", field->name, describe_value(*field, get(*field)));
  return text;
}

}  // namespace ks
