#pragma once

#include <cmath>

#include "core/image/pixel_formulas.h"
#include "core/learning/model.h"
#include "core/operations/lbp.h"

// A place's texture is the histogram of LBP codes in a square around it.
namespace ks {

inline constexpr int texture_rings = 3;
inline constexpr int least_texture_side = 8;

inline LbpParameters texture_ring(int ring) {
  return {ring + 1.0, 8 * (ring + 1), LbpMapping::uniform};
}

// Where a ring's codes begin in the histogram: at 0, 10 and 28.
KS_HOST_DEVICE constexpr int first_texture_bin(int ring) {
  return 4 * ring * ring + 6 * ring;
}

// Mirrors a coordinate into the part of the picture in which all rings have codes.
KS_HOST_DEVICE inline int with_codes(int index, int length) {
  return texture_rings + mirror(index - texture_rings, length - 2 * texture_rings);
}

using RingCodes = std::array<Pixels, texture_rings>;

// A pixel's three bins, a byte each. The pixel may lie outside the picture.
KS_HOST_DEVICE inline std::uint32_t packed_bins(const RingCodes& codes, int x, int y) {
  const int column = with_codes(x, codes[0].width);
  const int row = with_codes(y, codes[0].height);
  std::uint32_t bins = 0;
  for (int ring = 0; ring < texture_rings; ++ring)
    bins |= static_cast<std::uint32_t>(first_texture_bin(ring) + codes[ring](column, row)) << 8 * ring;
  return bins;
}

// The histogram around a place. `code_at(ring, x, y)` gives a pixel's code.
template <class CodeAt>
TextureCounts texture_counts(int window, Size picture, int x, int y, const CodeAt& code_at) {
  TextureCounts counts{};
  for (int dy = -window / 2; dy <= window / 2; ++dy) {
    const int row = with_codes(y + dy, picture.height);
    for (int dx = -window / 2; dx <= window / 2; ++dx) {
      const int column = with_codes(x + dx, picture.width);
      for (int ring = 0; ring < texture_rings; ++ring)
        ++counts[first_texture_bin(ring) + code_at(ring, column, row)];
    }
  }
  return counts;
}

// The same, from the grey picture itself.
TextureCounts texture_counts(int window, Pixels grey, int x, int y);

// A feature is the root of a count, in 16ths. Roots keep the commonest codes from outweighing the others.
inline constexpr float root_scale = 256;
KS_HOST_DEVICE inline int count_root(int count) {
  return round_half_up(sqrtf(static_cast<float>(count) * root_scale));
}

int texture_score(const TextureClass& of, const TextureCounts& counts);
// The class with the highest score, or the first of several.
const TextureClass& best_class(const TextureModel& model, const TextureCounts& counts);

}  // namespace ks
