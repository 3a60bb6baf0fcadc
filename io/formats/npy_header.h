#pragma once

#include <string>
#include <vector>

#include "core/image/shape.h"

namespace ks::io {

// The header of NumPy's format, version 1.0. Its length is fixed for up to five axes, so it can be rewritten
// in place once the axes are known.
std::string npy_header(ValueType type, const std::vector<int>& axes);

}  // namespace ks::io
