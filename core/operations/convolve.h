#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "core/image/pixel_formulas.h"
#include "core/op/parameters.h"

namespace ks {

struct ConvolveParameters {
  Matrix weights{{3, 3}, {0, -1, 0, -1, 5, -1, 0, -1, 0}};
  double divisor = 0;  // 0: the weights' sum
  double offset = 0;

  bool operator==(const ConvolveParameters&) const = default;
};

Operation convolve_operation();

// The divisor that was given, or else the weights' sum, or 1 if that is 0.
double divisor_of(const ConvolveParameters& parameters);

// Turns a weighted sum into a grey level.
struct Rounding {
  double scale = 1;
  double bias = 0;  // the offset and a half, so that cutting off the fraction rounds

  KS_HOST_DEVICE std::uint8_t operator()(std::int64_t sum) const {
    const double level = static_cast<double>(sum) * scale + bias;
    return static_cast<std::uint8_t>(fmin(fmax(level, 0.0), 255.0));
  }
};

// The weights as whole multiples of one unit. Their sums are then exact in any order, so all variants agree.
struct Convolution {
  static constexpr int max_side = 15;

  int radius_x = 0;
  int radius_y = 0;
  std::array<std::int64_t, std::size_t{max_side} * max_side> weights{};
  Rounding rounding{};  // its scale is the unit over the divisor

  KS_HOST_DEVICE std::int64_t at(int dx, int dy) const {
    return weights[(dy + max_side / 2) * max_side + dx + max_side / 2];
  }
};

Convolution convolution_of(const ConvolveParameters& parameters);

// `read(dx, dy)` is the value that far from the pixel. The weights are not flipped.
template <class Read>
KS_HOST_DEVICE std::uint8_t convolve(const Convolution& kernel, const Read& read) {
  std::int64_t sum = 0;
  for (int dy = -kernel.radius_y; dy <= kernel.radius_y; ++dy) {
    for (int dx = -kernel.radius_x; dx <= kernel.radius_x; ++dx) sum += kernel.at(dx, dy) * read(dx, dy);
  }
  return kernel.rounding(sum);
}

KS_HOST_DEVICE inline std::uint8_t convolved_at(const Convolution& kernel, Pixels image, int x, int y,
                                                int channel) {
  return convolve(kernel, [&](int dx, int dy) {
    return image(mirror(x + dx, image.width), mirror(y + dy, image.height), channel);
  });
}

}  // namespace ks
