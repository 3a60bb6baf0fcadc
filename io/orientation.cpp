#include "io/orientation.h"

#include <algorithm>

namespace ks::io {

Buffer upright(const Buffer& stored, Orientation orientation) {
  const auto [transposed, from_right, from_bottom] = orientation;
  if (!transposed && !from_right && !from_bottom) return stored;
  const Pixels from = stored.pixels();
  const Size size = orientation.upright_size(stored.shape().size());
  Buffer turned({size.width, size.height, from.channels});
  const MutablePixels to = turned.mutable_pixels();
  for (int y = 0; y < to.height; ++y) {
    for (int x = 0; x < to.width; ++x) {
      const int column = transposed ? y : x;
      const int row = transposed ? x : y;
      std::copy_n(
          &from(from_right ? from.width - 1 - column : column, from_bottom ? from.height - 1 - row : row),
          from.channels, &to(x, y));
    }
  }
  return turned;
}

}  // namespace ks::io
