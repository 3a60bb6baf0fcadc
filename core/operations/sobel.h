#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "core/image/pixel_formulas.h"
#include "core/op/parameters.h"

namespace ks {

enum class SobelPart : std::uint8_t { magnitude, across, down };

struct SobelParameters {
  SobelPart part = SobelPart::magnitude;
  int gain = 50;  // %
};

Operation sobel_operation();

// Each axis takes the difference along it, smoothed by 1 2 1 along the other. `read(dx, dy)` is the pixel
// that far from the centre.
template <class Read>
KS_HOST_DEVICE std::uint8_t sobel_level(SobelParameters sobel, const Read& read) {
  int across = 0;
  int down = 0;
  for (int k = -1; k <= 1; ++k) {
    const int weight = k == 0 ? 2 : 1;
    if (sobel.part != SobelPart::down) across += weight * (read(1, k) - read(-1, k));
    if (sobel.part != SobelPart::across) down += weight * (read(k, 1) - read(k, -1));
  }
  const auto length = static_cast<int>(rintf(sqrtf(static_cast<float>(across * across + down * down))));
  return static_cast<std::uint8_t>(std::min((length * sobel.gain + 50) / 100, 255));
}

KS_HOST_DEVICE inline std::uint8_t sobel_at(SobelParameters sobel, Pixels image, int x, int y) {
  return sobel_level(sobel, [&](int dx, int dy) -> int {
    return image(mirror(x + dx, image.width), mirror(y + dy, image.height));
  });
}

}  // namespace ks
