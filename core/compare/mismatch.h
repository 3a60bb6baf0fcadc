#pragma once

#include "core/results/layer.h"

namespace ks {

// How two results differ, value by value.
struct Mismatch {
  Buffer picture{};            // grey: the largest difference at each pixel
  double levels_per_unit = 1;  // of that picture
  std::int64_t differing = 0;
  std::int64_t values = 0;
  double largest = 0;
  std::string problem{};  // why they cannot be compared, if so
};

// Both are on the host, and glyphs hold the descriptor.
Mismatch mismatch_between(const Layer& result, const Layer& reference);

// Another program's values, as a result of the same kind as `like` if they can be one, and else as a picture.
// `like` is on the host, and holds the descriptor if it is of glyphs. Throws Error if they are neither.
Layer as_layer_like(const Buffer& values, const Layer& like);

}  // namespace ks
