#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>

#include "core/operations/hog.h"

// From pixels to the histograms of HOG's cells.
namespace ks {

struct Gradient {
  int x = 0;
  int y = 0;
};

// The gradient at (x, y), by central differences. `read(dx, dy)` is the pixel that far from (x, y).
template <class Read>
KS_HOST_DEVICE Gradient gradient_at(int x, int y, int width, int height, const Read& read) {
  return {x > 0 && x < width - 1 ? read(1, 0) - read(-1, 0) : 0,
          y > 0 && y < height - 1 ? read(0, 1) - read(0, -1) : 0};
}

// Each boundary between bins is held as the first gradient of 8-bit pixels that lies on or past it.
// A cross product of integers then places every gradient exactly, where atan2 would round.
struct HogBins {
  int count = 0;
  HogBinning binning = HogBinning::nearest;
  int boundary_count = 0;
  std::array<Gradient, HogParameters::max_bins> boundaries{};
};

HogBins hog_bins(int count, HogBinning binning);

// Keeps the boundaries from one run to the next.
class CachedHogBins {
 public:
  const HogBins& get(const HogParameters& hog) {
    if (bins_.count != hog.bins || bins_.binning != hog.binning) bins_ = hog_bins(hog.bins, hog.binning);
    return bins_;
  }

 private:
  HogBins bins_;
};

// A pixel's magnitude, split between a bin and the next.
struct Vote {
  int bin;
  float weight;
  int next_bin;
  float next_weight;
};

// The angle of (|x|, |y|) over 180 degrees. Rounding a double gives the same float on the CPU and the GPU.
KS_HOST_DEVICE inline float quadrant_angle(int x, int y) {
  return static_cast<float>(atan2(fabs(static_cast<double>(y)), fabs(static_cast<double>(x))) /
                            std::numbers::pi);
}

// Splits a magnitude between the two nearest bins. `angle` is the gradient's angle divided by 180 degrees.
KS_HOST_DEVICE inline Vote linear_vote(float magnitude, float angle, int bins) {
  const float position = angle * static_cast<float>(bins) - 0.5F;
  const float below = floorf(position);
  const int bin = below < 0 ? bins - 1 : static_cast<int>(below);
  const float share = position - below;
  return {bin, magnitude * (1 - share), bin + 1 == bins ? 0 : bin + 1, magnitude * share};
}

KS_HOST_DEVICE inline Vote vote_of(const HogBins& bins, Gradient gradient) {
  // Opposite gradients belong to the same edge.
  if (gradient.y < 0 || (gradient.y == 0 && gradient.x < 0)) gradient = {-gradient.x, -gradient.y};
  const float magnitude = sqrtf(static_cast<float>(gradient.x * gradient.x + gradient.y * gradient.y));

  if (bins.binning == HogBinning::linear) {
    const float angle = quadrant_angle(gradient.x, gradient.y);
    return linear_vote(magnitude, gradient.x < 0 ? 1 - angle : angle, bins.count);
  }
  int passed = 0;
  for (int i = 0; i < bins.boundary_count; ++i) {
    const Gradient boundary = bins.boundaries[i];
    if (boundary.x * gradient.y >= boundary.y * gradient.x) ++passed;
  }
  return {passed == bins.count ? 0 : passed, magnitude, 0, 0};
}

// Votes are summed in fixed point, so that their order cannot change the sum.
using VoteSum = unsigned long long;  // the type that CUDA's 64-bit atomicAdd takes
inline constexpr float vote_unit = 0x1p32F;

KS_HOST_DEVICE inline VoteSum to_vote_sum(float weight) {
  return static_cast<std::int64_t>(weight * vote_unit);
}

KS_HOST_DEVICE inline float cell_value(VoteSum sum, int cell) {
  return static_cast<float>(sum) / (vote_unit * static_cast<float>(cell * cell));
}

// Writes the histogram of one cell.
inline void fill_cell(const HogBins& bins, int cell, Pixels input, int column, int row, float* histogram) {
  std::array<VoteSum, HogParameters::max_bins> sums{};
  for (int y = row * cell; y < (row + 1) * cell; ++y) {
    for (int x = column * cell; x < (column + 1) * cell; ++x) {
      const auto read = [&](int dx, int dy) { return input(x + dx, y + dy); };
      const Vote vote = vote_of(bins, gradient_at(x, y, input.width, input.height, read));
      sums[vote.bin] += to_vote_sum(vote.weight);
      if (vote.next_weight > 0) sums[vote.next_bin] += to_vote_sum(vote.next_weight);
    }
  }
  for (int bin = 0; bin < bins.count; ++bin) histogram[bin] = cell_value(sums[bin], cell);
}

// For the tuned variants. A gradient's slant is x / (|x| + y), once it is turned so that y >= 0: it falls
// from 1 to -1 as the angle rises. A gradient has passed boundary i if its slant is below limit i, and
// no gradient's slant comes within 1.9e-6 of a limit, so rounding cannot move it across.
std::vector<float> slant_limits(const HogBins& bins);
// A table with quadrant_angle(x, y) at index y * 256 + x.
const std::vector<float>& quadrant_angles();

}  // namespace ks
