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
      *pixel++ = static_cast<std::uint8_t>(inverted && !std::isnan(value) ? 255 - level : level);
    }
  }
}

void apply_curve(View<const float> values, const SourceInfo& info, MutablePixels pixels) {
  for (int y = 0; y < values.height; ++y) {
    std::uint8_t* pixel = pixels.row(y);
    for (const double value : std::span(values.row(y), values.row_values())) {
      const long level = std::isnan(value) ? 0 : std::lround(255 * info.tone_curve(value));
      *pixel++ = static_cast<std::uint8_t>(info.inverted && !std::isnan(value) ? 255 - level : level);
    }
  }
}

}  // namespace

Buffer windowed(const Buffer& values, const SourceInfo& info, BufferPool& pool) {
  const Shape& shape = values.shape();
  Buffer picture = pool.take({shape.width, shape.height, shape.channels});
  if (shape.type == ValueType::u8) {
    apply_window(values.pixels(), info.window, false, picture.mutable_pixels());
  } else if (info.tone_curve) {
    apply_curve(values.view<const float>(), info, picture.mutable_pixels());
  } else {
    apply_window(values.view<const float>(), info.window, info.inverted, picture.mutable_pixels());
  }
  return picture;
}

Levels range_of(FrameSource& source, int frames, const std::stop_token& stop) {
  float least = std::numeric_limits<float>::max();
  float greatest = std::numeric_limits<float>::lowest();
  for (int frame = 0; frame < frames; ++frame) {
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

void set_range(SourceInfo& info, Levels range, int frames) {
  info.range = range;
  info.range_is_partial = frames < info.frames;
  if (info.window_is_given) return;
  // A flat picture keeps its brightness.
  info.window = range.low < range.high
                    ? range
                    : Levels{std::min(range.low, 0.0), range.high <= 1 ? 1 : std::max(range.high, 65535.0)};
}

}  // namespace ks::io
