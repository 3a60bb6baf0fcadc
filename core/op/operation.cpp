#include "core/op/operation.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"

namespace ks {
namespace {

// A name becomes a command, a flag or a key in a workspace.
void check_name(const std::string& name) {
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; };
  const auto is_allowed = [&](char c) { return is_letter(c) || (c >= '0' && c <= '9') || c == '-'; };
  if (name.empty() || !is_letter(name.front()) || !std::ranges::all_of(name, is_allowed))
    throw Error(fmt::format("'{}' is no name; begin with a letter, and add letters, digits, - or _", name));
}

void check_field(const Operation& operation, const Field& field) {
  check_name(field.name);
  if (operation.find_field(field.name) != &field)
    throw Error(fmt::format("{} has two fields named {}", operation.name, field.name));
  check_value(field, field.initial.value);
  for (const Preset& preset : field.presets) check_value(field, preset.value);
  if (field.only_with) parse_value(operation.field(field.only_with->field), field.only_with->value);
}

}  // namespace

const Field* Operation::find_field(std::string_view field_name) const {
  const auto found = std::ranges::find(fields, field_name, &Field::name);
  return found == fields.end() ? nullptr : &*found;
}

const Field& Operation::field(std::string_view field_name) const {
  if (const Field* found = find_field(field_name)) return *found;
  throw UsageError(fmt::format("{0} has no --{1}; see 'kernelscope {0} --help'", name, field_name));
}

OperationRef make_operation(Operation operation) {
  check_name(operation.name);
  if (!operation.outputs || !operation.result_kind)
    throw Error(fmt::format("{} does not say what its result is", operation.name));
  for (const Field& field : operation.fields) check_field(operation, field);
  return std::make_shared<const Operation>(std::move(operation));
}

}  // namespace ks
