#pragma once

#include "core/image/pixel_formulas.h"
#include "gpu/runtime/grid.cuh"

namespace ks::gpu {

// A block's pixels and a halo around them, in shared memory. It is read with the picture's coordinates.
struct Tile {
  MutablePixels pixels;
  int2 corner;

  __device__ int operator()(int x, int y, int channel = 0) const {
    return pixels(x - corner.x, y - corner.y, channel);
  }
};

// All of the block's threads must call this. Pixels outside the picture are mirrored.
__device__ inline Tile load_tile(Pixels image, int halo, std::uint8_t* shared) {
  const int width = block_size().x + 2 * halo;
  const int height = block_size().y + 2 * halo;
  const Tile tile{{shared, width, height, image.channels, std::ptrdiff_t{width} * image.channels},
                  make_int2(block_corner().x - halo, block_corner().y - halo)};
  for (int row = thread_in_block().y; row < height; row += block_size().y) {
    const int y = mirror(tile.corner.y + row, image.height);
    for (int column = thread_in_block().x; column < width; column += block_size().x) {
      const int x = mirror(tile.corner.x + column, image.width);
      for (int c = 0; c < image.channels; ++c) tile.pixels(column, row, c) = image(x, y, c);
    }
  }
  __syncthreads();
  return tile;
}

}  // namespace ks::gpu
