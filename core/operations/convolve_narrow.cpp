#include "core/operations/convolve_narrow.h"

#include <algorithm>

namespace ks {
namespace {

// Both roundings only rise, or only fall, as the sum does. So they agree on a range of sums if they agree at
// its ends and on both sides of each step from one level to the next.
bool agree(const Rounding& exact, FloatRounding quick, std::int64_t least, std::int64_t most) {
  const auto agree_at = [&](std::int64_t sum) {
    const auto possible = static_cast<std::int32_t>(std::clamp(sum, least, most));
    const float level = quick.unclamped(possible);
    return std::abs(level) < 0x1p30F && static_cast<int>(std::clamp(level, 0.0F, 255.0F)) == exact(possible);
  };
  for (int level = 1; level <= 255; ++level) {
    const std::int64_t step = std::llround(std::clamp((level - exact.bias) / exact.scale, -0x1p32, 0x1p32));
    if (!agree_at(step - 1) || !agree_at(step) || !agree_at(step + 1)) return false;
  }
  return agree_at(least) && agree_at(most);
}

std::int64_t lowest_digit(std::int64_t number, int bits) {
  const std::int64_t half = std::int64_t{1} << (bits - 1);
  return ((number + half) & (2 * half - 1)) - half;
}

std::int64_t without_lowest_digit(std::int64_t number, int bits) {
  return (number - lowest_digit(number, bits)) >> bits;
}

}  // namespace

int NarrowConvolution::digits(int bits) const {
  int most = 1;
  for (std::int64_t weight : kernel.weights) {
    for (int count = 1; weight != 0; weight = without_lowest_digit(weight, bits))
      most = std::max(most, count++);
  }
  return most;
}

int NarrowConvolution::digit(int dx, int dy, int bits, int place) const {
  if (std::abs(dx) > kernel.radius_x || std::abs(dy) > kernel.radius_y) return 0;
  std::int64_t weight = kernel.at(dx, dy);
  for (; place > 0; --place) weight = without_lowest_digit(weight, bits);
  return static_cast<int>(lowest_digit(weight, bits));
}

NarrowConvolution narrowed(const ConvolveParameters& parameters) {
  NarrowConvolution narrow{convolution_of(parameters)};
  std::int64_t negative = 0;
  std::int64_t positive = 0;
  for (const std::int64_t weight : narrow.kernel.weights) (weight < 0 ? negative : positive) += weight;
  narrow.fits_32_bits = positive - negative <= max_narrow_total;
  if (!narrow.fits_32_bits) return narrow;

  // Results on a half round up, and a float that errs downwards needs a push of less than one step of the
  // sum.
  const Rounding& exact = narrow.kernel.rounding;
  for (const double push : {0.0, std::abs(exact.scale) / 4, 0x1p-14}) {
    const FloatRounding quick{static_cast<float>(exact.scale), static_cast<float>(exact.bias + push)};
    if (!narrow.float_rounding && exact.scale != 0 && agree(exact, quick, 255 * negative, 255 * positive))
      narrow.float_rounding = quick;
  }
  return narrow;
}

}  // namespace ks
