#include "core/operations/hog_votes.h"

#include <algorithm>

namespace ks {
namespace {

constexpr int largest_difference = 255;

// The gradient with the smallest angle that is at least `half_turns` x 180 degrees.
Gradient first_gradient_from(double half_turns) {
  // Far above a double's error, and far below the nearest that a gradient comes without lying on a boundary.
  constexpr double slack = 1e-10;
  const double cotangent = 1 / std::tan(half_turns * std::numbers::pi);
  Gradient first{-largest_difference, 1};
  for (int y = 1; y <= largest_difference; ++y) {
    const int x = std::min(static_cast<int>(std::floor(y * cotangent + slack)), largest_difference);
    if (x >= -largest_difference && x * first.y > first.x * y) first = {x, y};
  }
  return first;
}

}  // namespace

HogBins hog_bins(int count, HogBinning binning) {
  HogBins bins{.count = count, .binning = binning};
  if (binning == HogBinning::linear) return bins;
  // With `nearest`, the last boundary leads back into bin 0.
  const bool centred = binning == HogBinning::nearest;
  bins.boundary_count = centred ? count : count - 1;
  for (int i = 0; i < bins.boundary_count; ++i) {
    bins.boundaries.at(i) = first_gradient_from((i + (centred ? 0.5 : 1.0)) / count);
  }
  return bins;
}

std::vector<float> slant_limits(const HogBins& bins) {
  // Two different fractions with denominators up to 510 lie at least 1 / 510^2 apart.
  constexpr double half_gap = 0.5 / (510 * 510);
  std::vector<float> limits;
  for (int i = 0; i < bins.boundary_count; ++i) {
    const Gradient boundary = bins.boundaries.at(i);
    limits.push_back(
        static_cast<float>(static_cast<double>(boundary.x) / (std::abs(boundary.x) + boundary.y) + half_gap));
  }
  return limits;
}

const std::vector<float>& quadrant_angles() {
  static const std::vector<float> table = [] {
    std::vector<float> angles;
    for (int y = 0; y <= largest_difference; ++y) {
      for (int x = 0; x <= largest_difference; ++x) angles.push_back(quadrant_angle(x, y));
    }
    return angles;
  }();
  return table;
}

}  // namespace ks
