#pragma once

#include "core/op/parameters.h"

namespace ks::cpu {

// About how long one core takes over a picture with the operation's fastest CPU variant, or over one point in
// one frame if it tracks. It is right within a factor of two or three. 0 for an operation that is not built
// in.
double estimated_seconds(const Parameters& parameters, const Shape& input);

}  // namespace ks::cpu
