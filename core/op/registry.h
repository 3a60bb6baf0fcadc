#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/op/operation.h"

namespace ks {

// The operations that can be chosen by name. A copy is cheap, so a background job takes its own and needs no
// lock.
class Registry {
 public:
  // Adds an operation, replacing any of the same name. Throws Error if that would replace a built-in
  // operation.
  void add(OperationRef operation);

  // The operations, in the order in which their names were first added.
  std::span<const OperationRef> all() const { return operations_; }
  // Throws UsageError if no operation has that name.
  const OperationRef& find(std::string_view name) const;

 private:
  std::vector<OperationRef> operations_;
};

}  // namespace ks
