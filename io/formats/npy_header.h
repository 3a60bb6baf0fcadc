#pragma once

#include <string>
#include <vector>

#include "core/image/shape.h"

namespace ks::io {

// What comes before the values in NumPy's format, version 1.0. Up to five axes it is always of one length, so
// it can be written again once they are known.
std::string npy_header(ValueType type, const std::vector<int>& axes);

}  // namespace ks::io
