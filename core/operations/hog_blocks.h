#pragma once

#include <cmath>

#include "core/operations/hog.h"

// From the histograms of HOG's cells to its descriptor.
namespace ks {

inline constexpr float hog_epsilon = 1e-5F;
inline constexpr float hog_cap = 0.2F;

KS_HOST_DEVICE inline bool sums_squares(HogNorm norm) {
  return norm == HogNorm::l2 || norm == HogNorm::l2_hys;
}

// What a block is multiplied by, given the sum of its values or of their squares.
KS_HOST_DEVICE inline float block_scale(HogNorm norm, float sum) {
  return sums_squares(norm) ? 1 / sqrtf(sum + hog_epsilon * hog_epsilon) : 1 / (sum + hog_epsilon);
}

KS_HOST_DEVICE inline void normalise(HogNorm norm, float* values, int count) {
  double sum = 0;
  for (int i = 0; i < count; ++i) sum += sums_squares(norm) ? values[i] * values[i] : values[i];
  const float scale = block_scale(norm, static_cast<float>(sum));
  for (int i = 0; i < count; ++i) values[i] *= scale;
}

// Writes the block whose top left cell is (x, y).
KS_HOST_DEVICE inline void describe_block(const HogParameters& hog, View<const float> cells,
                                          View<float> descriptor, int x, int y) {
  float* values = &descriptor(x, y);
  int count = 0;
  for (int row = 0; row < hog.block; ++row) {
    for (int column = 0; column < hog.block; ++column) {
      for (int bin = 0; bin < hog.bins; ++bin) values[count++] = cells(x + column, y + row, bin);
    }
  }
  normalise(hog.norm, values, count);
  if (hog.norm == HogNorm::l2_hys) {
    for (int i = 0; i < count; ++i) values[i] = fminf(values[i], hog_cap);
    normalise(hog.norm, values, count);
  }
  if (hog.norm == HogNorm::l1_sqrt) {
    for (int i = 0; i < count; ++i) values[i] = sqrtf(values[i]);
  }
}

}  // namespace ks
