#pragma once

#include "core/image/view.h"
#include "core/operations/robust/algebra.h"

// A patch is a square of samples around a point. This file holds the three loops over patches that take the
// time. Each fixes the order of its sums, so that a variant may run them on any schedule and get the same
// bits.
//
// Lengths in this folder are in working pixels, which grow with the size of the export: see Frame.
namespace ks::robust {

inline constexpr int patch_side = 32;  // one warp, or a whole number of SIMD vectors
inline constexpr int patch_area = patch_side * patch_side;
inline constexpr float patch_middle = (patch_side - 1) / 2.0F;
inline constexpr float sample_spacing = 1.375F;  // px
inline constexpr float mid_grey = 128;

using Patch = std::array<float, patch_area>;

// Where a patch lies in a frame, and how it is deformed.
struct Pose {
  Vector centre;
  Matrix shape{};

  KS_HOST_DEVICE Vector place(Vector offset) const { return centre + shape * offset; }
};

// A sample's offset from the middle of the patch, in px.
KS_HOST_DEVICE inline Vector offset_of(int sample) {
  const int row = sample / patch_side;
  return Vector{static_cast<float>(sample % patch_side) - patch_middle,
                static_cast<float>(row) - patch_middle} *
         sample_spacing;
}

KS_HOST_DEVICE inline Vector nearest_inside(Pixels frame, Vector place) {
  return {clamped(place.x, 0, static_cast<float>(frame.width - 1)),
          clamped(place.y, 0, static_cast<float>(frame.height - 1))};
}

// A picture, and how many of its pixels make a working pixel.
struct Frame {
  Pixels pixels;
  float scale = 1;

  KS_HOST_DEVICE Pose in_pixels(const Pose& pose) const { return {pose.centre * scale, pose.shape * scale}; }
  KS_HOST_DEVICE Vector far_corner() const {
    return Vector{static_cast<float>(pixels.width - 1), static_cast<float>(pixels.height - 1)} * (1 / scale);
  }
};

KS_HOST_DEVICE inline Vector nearest_inside(const Frame& frame, Vector place) {
  return {clamped(place.x, 0, frame.far_corner().x), clamped(place.y, 0, frame.far_corner().y)};
}

// Nearer the frame's edge than this, slopes and local means take in pixels that are not there.
inline constexpr float edge_margin = 2;  // px

KS_HOST_DEVICE inline bool lies_in(Vector far_corner, Vector place) {
  const Vector rest = far_corner - place;
  return lesser(lesser(place.x, place.y), lesser(rest.x, rest.y)) >= edge_margin;
}

// The mean of a square of pixels, for a frame so large that the samples would skip some.
KS_HOST_DEVICE inline std::uint8_t reduced_pixel(Pixels frame, int factor, int x, int y) {
  int sum = 0;
  for (int row = y * factor; row < (y + 1) * factor; ++row) {
    for (int column = x * factor; column < (x + 1) * factor; ++column) sum += frame(column, row);
  }
  return static_cast<std::uint8_t>((sum + factor * factor / 2) / (factor * factor));
}

// Samples the frame bilinearly. Centring the grey levels on 0 keeps the precision of sums of their squares.
KS_HOST_DEVICE inline float sample_at(Pixels frame, Vector place) {
  const Vector inside = nearest_inside(frame, place);
  const int x = static_cast<int>(inside.x);
  const int y = static_cast<int>(inside.y);
  const int right = x + 1 < frame.width ? x + 1 : x;
  const auto along = [&](const std::uint8_t* row) {
    return static_cast<float>(row[x]) +
           (inside.x - static_cast<float>(x)) * static_cast<float>(row[right] - row[x]);
  };
  const float upper = along(frame.row(y));
  const float lower = along(frame.row(y + 1 < frame.height ? y + 1 : y));
  return upper + (inside.y - static_cast<float>(y)) * (lower - upper) - mid_grey;
}

// A dot product is summed down each column, and then by folding the columns in half again and again.
KS_HOST_DEVICE inline float column_product(const Patch& a, const Patch& b, int column) {
  float sum = 0;
  for (int i = column; i < patch_area; i += patch_side) sum += a[i] * b[i];
  return sum;
}

inline float folded_sum(std::array<float, patch_side>& columns) {
  for (int half = patch_side / 2; half > 0; half /= 2) {
    for (int i = 0; i < half; ++i) columns[i] += columns[i + half];
  }
  return columns[0];
}

// The search compares cells, which are means of 2 x 2 samples, at as many places as a patch has samples.
inline constexpr int cells_across = patch_side / 2;
inline constexpr int cell_count = cells_across * cells_across;
inline constexpr int region_side = 2 * patch_side;

struct SearchInput {
  std::array<float, std::size_t{region_side} * region_side> region;  // the cell that starts at each sample
  std::array<float, cell_count> weights;                             // their sum is 1
  std::array<float, cell_count> pattern;  // weighted, with no mean and a variance of 1
};

inline constexpr float flat_variance = 0.25F;  // grey levels squared: no more than rounding leaves

// Weighted, zero-mean normalised cross-correlation.
KS_HOST_DEVICE inline float candidate_score(const SearchInput& input, int candidate) {
  const float* corner = &input.region[candidate / patch_side * region_side + candidate % patch_side];
  float mean = 0;
  float squares = 0;
  float products = 0;
  for (int row = 0; row < cells_across; ++row) {
    for (int column = 0; column < cells_across; ++column) {
      const float seen = corner[2 * (row * region_side + column)];
      const float weighted = input.weights[row * cells_across + column] * seen;
      mean += weighted;
      squares += weighted * seen;
      products += input.pattern[row * cells_across + column] * seen;
    }
  }
  return products / sqrtf(squares - mean * mean + flat_variance);
}

}  // namespace ks::robust
