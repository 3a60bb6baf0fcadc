#pragma once

#include "gpu/runtime/chunks.cuh"

// A block's tile of a picture's bytes, with a mirrored halo, in shared memory. Each thread works on four
// bytes of `rows_per_thread` rows.
namespace ks::gpu::byte_tile {

inline constexpr int warps = 8;
inline constexpr int threads = warps * warp_size;
inline constexpr int rows_per_thread = 8;
inline constexpr int tile_width = 4 * warp_size;  // bytes
inline constexpr int tile_height = warps * rows_per_thread;

// A kernel derives its layout `L` from this, and adds `row_start(row)`: where that row begins in shared
// memory.
template <int radius_, int channels_>
struct TileShape {
  static constexpr int radius = radius_;
  static constexpr int channels = channels_;
  static constexpr int reach = radius * channels;  // bytes
  static constexpr int reach_words = divide_up(reach, 4);
  static constexpr int halo = round_up(reach, chunk_size);
  static constexpr int row_bytes = tile_width + 2 * halo;
  static constexpr int rows = tile_height + 2 * radius;

  static Launch launch_for(const char* kernel, Pixels input) {
    const Size grid{blocks_for(input.row_values(), tile_width), blocks_for(input.height, tile_height)};
    return {kernel,
            grid,
            {threads, 1},
            0,
            {static_cast<double>(tile_width) / channels, tile_height, grid, {radius, radius}}};
  }
};

template <class L>
__device__ void load_pixels(Pixels input, int2 corner, std::uint8_t* tile) {
  constexpr int chunks_per_row = L::row_bytes / chunk_size;
  constexpr int chunks = L::rows * chunks_per_row;
  constexpr int rounds = divide_up(chunks, threads);
  std::array<uint4, rounds> loaded;
#pragma unroll
  for (int round = 0; round < rounds; ++round) {
    const int i = min(round * threads + thread_in_block().x, chunks - 1);
    const int x = corner.x - L::halo + i % chunks_per_row * chunk_size;
    loaded[round] =
        load<uint4>(input.row(mirror(corner.y - L::radius + i / chunks_per_row, input.height)) + x);
  }
#pragma unroll
  for (int round = 0; round < rounds; ++round) {
    const int i = round * threads + thread_in_block().x;
    if (i < chunks)
      reinterpret_cast<uint4*>(tile + L::row_start(i / chunks_per_row))[i % chunks_per_row] = loaded[round];
  }
  __syncthreads();
}

// Replaces what was loaded from beyond the ends of the rows.
template <class L>
__device__ void mirror_row_ends(Pixels input, int2 corner, std::uint8_t* tile) {
  const bool at_left = corner.x == 0;
  const bool at_right = corner.x + tile_width + L::reach > input.width * L::channels;
  if (!at_left && !at_right) return;
  for (int i = thread_in_block().x; i < L::rows * L::radius; i += threads) {
    std::uint8_t* row = tile + L::row_start(i / L::radius) + L::halo;
    const auto fill = [&](int x) {
      const int to = x * L::channels - corner.x;
      const int from = mirror(x, input.width) * L::channels - corner.x;
      for (int c = 0; c < L::channels; ++c) {
        if (to + c < tile_width + L::halo && from + c >= -L::halo) row[to + c] = row[from + c];
      }
    };
    if (at_left) fill(-1 - i % L::radius);
    if (at_right) fill(input.width + i % L::radius);
  }
  __syncthreads();
}

}  // namespace ks::gpu::byte_tile
