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
  std::string problem{};  // why the results cannot be compared; empty if they can
};

// Compares two layers on the host. A layer of glyphs must hold the descriptor, not the cells.
Mismatch mismatch_between(const Layer& result, const Layer& reference);

// Interprets another program's values as the same kind of result as `like` if possible, or else as a picture.
// Throws Error if they are neither. `like` must be on the host, and hold the descriptor if it is of glyphs.
Layer as_layer_like(const Buffer& values, const Layer& like);

}  // namespace ks
