#pragma once

#include <vector>

#include "core/op/operation.h"

namespace ks {

// The built-in operations, in menu order. They have no variants yet: engine::built_in_registry adds those.
std::vector<Operation> built_in_operations();

}  // namespace ks
