#pragma once

#include <algorithm>
#include <cstdint>

#include "core/op/parameters.h"

namespace ks {

enum class NoiseKind : std::uint8_t { gaussian, salt_and_pepper };

struct NoiseParameters {
  NoiseKind kind = NoiseKind::gaussian;
  double amount = 10;  // %
  int seed = 1;
};

Operation noise_operation();

// The parameters in whole numbers, so that every processor gives the same bytes.
struct Noise {
  NoiseKind kind;
  std::uint64_t seed;
  std::int64_t sigma;   // in 256ths of a grey level
  std::uint64_t share;  // of the pixels, in 2^32nds
};

Noise noise_of(const NoiseParameters& parameters);

// SplitMix64's output for a counter made of the place. No state passes from one pixel to the next, so any
// thread can make any pixel. `draw` runs from 0 to 15.
KS_HOST_DEVICE inline std::uint64_t random_bits(const Noise& noise, int x, int y, int draw) {
  const std::uint64_t counter = ((noise.seed * max_side + y) * max_side + x) * 16 + draw;
  std::uint64_t bits = (counter + 1) * 0x9E3779B97F4A7C15;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

// Twelve uniform numbers add up to nearly a Gaussian. The result has mean 0 and deviation 65536.
KS_HOST_DEVICE inline int gaussian_at(const Noise& noise, int x, int y, int channel) {
  int sum = -6 * 65535;
  for (int draw = 0; draw < 3; ++draw) {
    const std::uint64_t bits = random_bits(noise, x, y, 3 * channel + draw);
    for (int shift = 0; shift < 64; shift += 16) sum += static_cast<int>((bits >> shift) & 0xFFFF);
  }
  return sum;
}

KS_HOST_DEVICE inline std::uint8_t noisy_at(const Noise& noise, Pixels image, int x, int y, int channel) {
  if (noise.kind == NoiseKind::salt_and_pepper) {
    const std::uint64_t bits = random_bits(noise, x, y, 0);
    if ((bits >> 32) >= noise.share) return image(x, y, channel);
    return (bits & 1) != 0 ? 255 : 0;
  }
  const int change = static_cast<int>((gaussian_at(noise, x, y, channel) * noise.sigma + (1 << 23)) >> 24);
  return static_cast<std::uint8_t>(std::min(std::max(image(x, y, channel) + change, 0), 255));
}

}  // namespace ks
