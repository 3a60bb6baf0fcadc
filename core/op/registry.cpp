#include "core/op/registry.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.h"

namespace ks {

void Registry::add(OperationRef operation) {
  const auto older = std::ranges::find(operations_, operation->name, &Operation::name);
  if (older == operations_.end()) {
    operations_.push_back(std::move(operation));
    return;
  }
  if ((*older)->built_in && *older != operation)
    throw Error(fmt::format("{} is the name of a built-in operation; choose another", operation->name));
  *older = std::move(operation);
}

const OperationRef& Registry::find(std::string_view name) const {
  std::vector<std::string_view> names;
  for (const OperationRef& operation : operations_) {
    if (operation->name == name) return operation;
    names.push_back(operation->name);
  }
  throw UsageError(fmt::format("there is no operation '{}'; choose one of {}", name, fmt::join(names, ", ")));
}

}  // namespace ks
