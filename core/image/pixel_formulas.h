#pragma once

#include <algorithm>
#include <cstdint>

#include "core/image/shape.h"
#include "core/image/view.h"

namespace ks {

// OpenCV's weights, in 32768ths.
inline constexpr int grey_red = 9798;
inline constexpr int grey_green = 19235;
inline constexpr int grey_blue = 3735;

KS_HOST_DEVICE inline std::uint8_t grey_of(int red, int green, int blue) {
  return static_cast<std::uint8_t>((grey_red * red + grey_green * green + grey_blue * blue + 16384) >> 15);
}

KS_HOST_DEVICE inline std::uint8_t grey_at(Pixels image, int x, int y) {
  if (image.channels == 1) return image(x, y);
  return grey_of(image(x, y, 0), image(x, y, 1), image(x, y, 2));
}

// Reflects an index into 0..length-1 without repeating the edge: c b | a b c.
KS_HOST_DEVICE inline int mirror(int index, int length) {
  if (index >= 0 && index < length) return index;
  if (length == 1) return 0;
  while (index < 0 || index >= length) index = index < 0 ? -index : 2 * (length - 1) - index;
  return index;
}

// Where a pixel of a resized axis lies between two source pixels. The weights sum to twice the new length.
struct ResizeTap {
  int first;
  int second;
  std::int64_t first_weight;
  std::int64_t second_weight;
};

KS_HOST_DEVICE inline ResizeTap resize_tap(int index, int old_length, int new_length) {
  const std::int64_t unit = std::int64_t{2} * new_length;
  const std::int64_t position =
      std::max<std::int64_t>(0, (std::int64_t{2} * index + 1) * old_length - new_length);
  const int first = static_cast<int>(position / unit);
  return {first, std::min(first + 1, old_length - 1), unit - position % unit, position % unit};
}

// Bilinear with half-pixel centres, in exact integers, rounded to nearest.
KS_HOST_DEVICE inline std::uint8_t resized_at(Pixels image, Size size, int x, int y) {
  const ResizeTap across = resize_tap(x, image.width, size.width);
  const ResizeTap down = resize_tap(y, image.height, size.height);
  const auto along_row = [&](int row) {
    return across.first_weight * image(across.first, row) + across.second_weight * image(across.second, row);
  };
  const std::int64_t sum =
      down.first_weight * along_row(down.first) + down.second_weight * along_row(down.second);
  const std::int64_t unit = std::int64_t{4} * size.width * size.height;
  return static_cast<std::uint8_t>((sum + unit / 2) / unit);
}

}  // namespace ks
