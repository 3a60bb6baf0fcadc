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
  // Takes the place of an operation of the same name. Throws Error if that one is built in.
  void add(OperationRef operation);

  // In the order in which their names were first added.
  std::span<const OperationRef> all() const { return operations_; }
  // Throws UsageError if there is none of that name.
  const OperationRef& find(std::string_view name) const;

 private:
  std::vector<OperationRef> operations_;
};

}  // namespace ks
