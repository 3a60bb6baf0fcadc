#include "io/source/orientation.h"

#include <algorithm>

namespace ks::io {

Orientation orientation_of_tag(int tag) {
  return {.transposed = tag >= 5 && tag <= 8,
          .from_right = tag == 2 || tag == 3 || tag == 7 || tag == 8,
          .from_bottom = tag == 3 || tag == 4 || tag == 6 || tag == 7};
}

Buffer upright(const Buffer& stored, Orientation orientation) {
  const auto [transposed, from_right, from_bottom] = orientation;
  if (!transposed && !from_right && !from_bottom) return stored;
  const Shape& from = stored.shape();
  const Size size = orientation.upright_size(from.size());
  const std::size_t step = from.pixel_bytes();
  Buffer turned({size.width, size.height, from.channels, from.type});
  for (int y = 0; y < size.height; ++y) {
    std::byte* to = turned.row(y);
    for (int x = 0; x < size.width; ++x) {
      const int column = transposed ? y : x;
      const int row = transposed ? x : y;
      const std::byte* line = stored.row(from_bottom ? from.height - 1 - row : row);
      to = std::copy_n(line + (from_right ? from.width - 1 - column : column) * step, step, to);
    }
  }
  return turned;
}

}  // namespace ks::io
