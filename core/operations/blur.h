#pragma once

#include <array>
#include <cstdint>

#include "core/image/pixel_formulas.h"
#include "core/op/parameters.h"

namespace ks {

struct BlurParameters {
  int size = 0;  // 0 derives the size from sigma
  double sigma = 0;
};

Operation blur_operation();

// The Gaussian along one axis, in whole 256ths that sum to 256.
struct BlurTaps {
  static constexpr int max_size = 63;

  int radius = 0;
  std::array<std::uint16_t, max_size> weights{};

  KS_HOST_DEVICE int at(int offset) const { return weights[offset + radius]; }
  int at_or_zero(int offset) const { return offset < -radius || offset > radius ? 0 : at(offset); }
};

BlurTaps blur_taps(const BlurParameters& parameters);
// The taps without the zeros at both ends, which give the same blur.
BlurTaps trimmed(const BlurTaps& taps);

// One pass of the blur: `read(k)` is the value k pixels away.
template <class Read>
KS_HOST_DEVICE int weighted_sum(const BlurTaps& taps, const Read& read) {
  int sum = 0;
  for (int k = -taps.radius; k <= taps.radius; ++k) sum += taps.at(k) * read(k);
  return sum;
}

// Rounds a sum back to a grey level. Each of the two passes has multiplied it by 256.
KS_HOST_DEVICE inline std::uint8_t round_blurred(int sum) {
  return static_cast<std::uint8_t>((sum + 32768) >> 16);
}

KS_HOST_DEVICE inline std::uint16_t blur_across(const BlurTaps& taps, Pixels image, int x, int y,
                                                int channel) {
  const int sum = weighted_sum(taps, [&](int k) { return image(mirror(x + k, image.width), y, channel); });
  return static_cast<std::uint16_t>(sum);
}

KS_HOST_DEVICE inline std::uint8_t blur_down(const BlurTaps& taps, View<const std::uint16_t> across, int x,
                                             int y, int channel) {
  return round_blurred(
      weighted_sum(taps, [&](int k) { return across(x, mirror(y + k, across.height), channel); }));
}

}  // namespace ks
