#pragma once

#include "core/learning/evaluation.h"
#include "engine/learning/teaching.h"

namespace ks::engine {

// Runs a chain that ends in a detector on every picture that has known boxes, on the CPU.
PrecisionCurve measure_precision(Chain stages, bool convert_to_grey, const Examples& known,
                                 const Training& training);

}  // namespace ks::engine
