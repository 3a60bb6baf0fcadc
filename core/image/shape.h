#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/base/host_device.h"

namespace ks {

inline constexpr int max_side = 32768;
inline constexpr std::int64_t max_pixels = std::int64_t{1} << 28;

struct Size {
  int width = 0;
  int height = 0;

  bool operator==(const Size&) const = default;
};

enum class ValueType : std::uint8_t { u8, u16, u32, u64, f32 };

constexpr int bytes_of(ValueType type) {
  constexpr int word = 4;
  if (type == ValueType::u8) return 1;
  if (type == ValueType::u16) return 2;
  return type == ValueType::u64 ? 2 * word : word;
}

// A grid of pixels, each of `channels` interleaved values.
struct Shape {
  int width = 0;
  int height = 0;
  int channels = 1;
  ValueType type = ValueType::u8;

  Size size() const { return {width, height}; }
  std::int64_t values() const { return std::int64_t{width} * height * channels; }
  std::size_t pixel_bytes() const { return static_cast<std::size_t>(channels) * bytes_of(type); }
  std::size_t row_bytes() const { return width * pixel_bytes(); }
  std::size_t bytes() const { return height * row_bytes(); }
  bool operator==(const Shape&) const = default;
};

// Parses "N" or "WxH".
std::optional<Size> parse_size(std::string_view text);

// Throws if a picture of this size is empty or past the limits.
void check_size(Size size);

template <class T>
KS_HOST_DEVICE constexpr T divide_up(T value, T divisor) {
  return (value + divisor - 1) / divisor;
}

template <class T>
KS_HOST_DEVICE constexpr T round_up(T value, T multiple) {
  return divide_up(value, multiple) * multiple;
}

}  // namespace ks
