#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "core/op/parameters.h"

namespace ks {

enum class LbpMapping : std::uint8_t { raw, ror, uniform, nri_uniform };

struct LbpParameters {
  double radius = 1;
  int samples = 8;
  LbpMapping mapping = LbpMapping::raw;
  int regions = 1;
};

Operation lbp_operation();

// Sample positions are rounded to this fraction of a pixel, which keeps the interpolation in 32 bits.
inline constexpr int lbp_unit = 2048;

// A place on the ring, between four pixels, as offsets from the centre.
struct LbpSample {
  int left;
  int right;
  int top;
  int bottom;
  int right_share;  // in 1/lbp_unit
  int bottom_share;
};

struct LbpRing {
  static constexpr int max_samples = 32;
  static constexpr int max_radius = 16;

  int count = 0;
  int margin = 0;  // pixels nearer than this to an edge get 0
  LbpMapping mapping = LbpMapping::raw;
  std::array<LbpSample, max_samples> samples{};

  KS_HOST_DEVICE bool fits(int x, int y, int width, int height) const {
    return x >= margin && x < width - margin && y >= margin && y < height - margin;
  }
};

LbpRing lbp_ring(const LbpParameters& parameters);

// A sample's grey level, times lbp_unit twice. `read(dx, dy)` is the pixel that far from the centre.
template <class Read>
KS_HOST_DEVICE int lbp_value(const LbpSample& sample, const Read& read) {
  const auto along_row = [&](int dy) {
    return read(sample.left, dy) * (lbp_unit - sample.right_share) +
           read(sample.right, dy) * sample.right_share;
  };
  return along_row(sample.top) * (lbp_unit - sample.bottom_share) +
         along_row(sample.bottom) * sample.bottom_share;
}

// The ring's pattern, in which bit i is set if sample i is at least as bright as the centre.
template <class Read>
KS_HOST_DEVICE std::uint32_t lbp_pattern(const LbpRing& ring, const Read& read) {
  const int centre = read(0, 0) * lbp_unit * lbp_unit;
  std::uint32_t pattern = 0;
  for (int i = 0; i < ring.count; ++i) {
    if (lbp_value(ring.samples[i], read) >= centre) pattern |= 1U << i;
  }
  return pattern;
}

KS_HOST_DEVICE inline int count_ones(std::uint32_t bits) {
#ifdef __CUDA_ARCH__
  return __popc(bits);
#else
  return std::popcount(bits);
#endif
}

KS_HOST_DEVICE inline std::uint32_t all_bits(int count) {
  return ~0U >> (32 - count);
}

// Turns a ring of `count` bits by one place, so that each bit moves to the next sample.
KS_HOST_DEVICE inline std::uint32_t turned(std::uint32_t pattern, int count) {
  return ((pattern << 1) | (pattern >> (count - 1))) & all_bits(count);
}

KS_HOST_DEVICE inline std::uint32_t lbp_code(std::uint32_t pattern, int count, LbpMapping mapping) {
  if (mapping == LbpMapping::raw) return pattern;
  if (mapping == LbpMapping::ror) {
    std::uint32_t smallest = pattern;
    for (int i = 1; i < count; ++i) {
      pattern = turned(pattern, count);
      smallest = std::min(smallest, pattern);
    }
    return smallest;
  }
  // A uniform ring has at most one run of ones.
  const std::uint32_t run_starts = pattern & ~turned(pattern, count);
  const bool uniform = count_ones(run_starts) <= 1;
  const int ones = count_ones(pattern);
  if (mapping == LbpMapping::uniform) return uniform ? ones : count + 1;

  if (!uniform) return count * (count - 1) + 2;
  if (ones == 0) return 0;
  if (ones == count) return count * (count - 1) + 1;
  const int start = count_ones(run_starts - 1);
  return 1 + (ones - 1) * count + (start == 0 ? 0 : count - start);
}

KS_HOST_DEVICE inline std::uint32_t lbp_at(const LbpRing& ring, Pixels image, int x, int y) {
  if (!ring.fits(x, y, image.width, image.height)) return 0;
  const std::uint32_t pattern = lbp_pattern(ring, [&](int dx, int dy) { return image(x + dx, y + dy); });
  return lbp_code(pattern, ring.count, ring.mapping);
}

}  // namespace ks
