#pragma once

#include "core/op/operation.h"

namespace ks {

// Every choice, or six numbers over the useful range, with more of the small ones and the present one. None
// for a size.
std::vector<FieldValue> sweep_values(const Parameters& parameters, const Field& field);

}  // namespace ks
