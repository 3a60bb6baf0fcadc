#pragma once

#include <optional>

#include "core/operations/convolve.h"

// What lets cpu-simd and cuda-tuned convolve in narrower types, and still give the textbook's bytes.
namespace ks {

// With weights whose magnitudes add up to this at most, any sum of 8-bit pixels fits 32 bits.
inline constexpr std::int64_t max_narrow_total = std::int64_t{1} << 23;

// Rounding in floats, which are much quicker than doubles in vectors and on most GPUs.
struct FloatRounding {
  float scale = 1;
  float bias = 0;

  // Not yet kept within 0 to 255, or cut to a whole number.
  KS_HOST_DEVICE float unclamped(std::int32_t sum) const { return static_cast<float>(sum) * scale + bias; }
};

struct NarrowConvolution {
  Convolution kernel;
  bool fits_32_bits = false;
  // Only if it gives the level that `kernel.rounding` gives, for every sum that can occur.
  std::optional<FloatRounding> float_rounding{};

  // The weights as signed digits of so many bits, for instructions that multiply narrow numbers: how many
  // digits they need, and one of them, counted from the lowest. Beyond the kernel's edge all are 0.
  int digits(int bits) const;
  int digit(int dx, int dy, int bits, int place) const;
};

NarrowConvolution narrowed(const ConvolveParameters& parameters);

// Keeps the last one, since finding it takes as long as a GPU takes for a picture.
class NarrowConvolutionCache {
 public:
  const NarrowConvolution& of(const Parameters& parameters) {
    const auto& wanted = parameters.as<ConvolveParameters>();
    if (!narrow_ || parameters_ != wanted) narrow_ = narrowed(wanted);
    parameters_ = wanted;
    return *narrow_;
  }

 private:
  ConvolveParameters parameters_;
  std::optional<NarrowConvolution> narrow_;
};

}  // namespace ks
