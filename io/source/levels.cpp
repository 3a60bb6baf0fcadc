#include "io/source/levels.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "core/base/error.h"

namespace ks::io {
namespace {

template <class Value>
void apply_window(View<const Value> values, Levels window, bool inverted, MutablePixels pixels) {
  const double width = window.high - window.low;
  for (int y = 0; y < values.height; ++y) {
    std::uint8_t* pixel = pixels.row(y);
    for (const double value : std::span(values.row(y), values.row_values())) {
      int level = value > window.low ? 255 : 0;
      // Twice the level, so that a half stays exact.
      if (value > window.low && value < window.high)
        level = (static_cast<int>((value - window.low) * 510 / width) + 1) / 2;
      *pixel++ = static_cast<std::uint8_t>(inverted ? 255 - level : level);
    }
  }
}

}  // namespace

Buffer windowed(const Buffer& values, Levels window, bool inverted, BufferPool& pool) {
  const Shape& shape = values.shape();
  Buffer picture = pool.take({shape.width, shape.height, shape.channels});
  if (shape.type == ValueType::u8) {
    apply_window(values.pixels(), window, inverted, picture.mutable_pixels());
  } else {
    apply_window(values.view<const float>(), window, inverted, picture.mutable_pixels());
  }
  return picture;
}

Levels range_of(FrameSource& source, const std::stop_token& stop) {
  float least = std::numeric_limits<float>::max();
  float greatest = std::numeric_limits<float>::lowest();
  for (int frame = 0; frame < source.info().frames; ++frame) {
    throw_if_stopped(stop);
    const Buffer original = source.read_original(frame);
    const View<const float> values = original.view<const float>();
    for (int y = 0; y < values.height; ++y) {
      for (const float value : std::span(values.row(y), values.row_values())) {
        if (!std::isfinite(value)) continue;
        least = std::min(least, value);
        greatest = std::max(greatest, value);
      }
    }
  }
  return least <= greatest ? Levels{least, greatest} : Levels{0, 0};
}

Levels default_window(Levels range) {
  if (range.low < range.high) return range;
  return {std::min(range.low, 0.0), range.high <= 1 ? 1 : std::max(range.high, 65535.0)};
}

}  // namespace ks::io
