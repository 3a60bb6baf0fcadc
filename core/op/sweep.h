#pragma once

#include "core/op/parameters.h"

namespace ks {

// Every choice or preset, or six numbers over the useful range, with more of the small ones and the present
// one. None for a size, a text or a file.
std::vector<FieldValue> sweep_values(const Parameters& parameters, const Field& field);

}  // namespace ks
