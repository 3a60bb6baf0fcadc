#pragma once

#include "core/op/parameters.h"

namespace ks {

// The values that a sweep over the field tries: every choice or preset, or six numbers over the useful range,
// denser at the small end, with the present value. Empty for a size, a text or a file.
std::vector<FieldValue> sweep_values(const Parameters& parameters, const Field& field);

}  // namespace ks
