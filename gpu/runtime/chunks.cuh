#pragma once

#include <array>
#include <cstdint>

#include "core/image/pixel_formulas.h"
#include "gpu/runtime/grid.cuh"

// Wide loads and stores. A chunk is 16 bytes or 16 pixels of a row; a Buffer's padding has room for the last.
namespace ks::gpu {

inline constexpr int chunk_size = 16;

template <int count>
using Words = std::array<std::uint32_t, count>;

template <class Wide>
__device__ Wide load(const std::uint8_t* bytes) {
  return __ldg(reinterpret_cast<const Wide*>(bytes));
}

template <int count>
__device__ Words<count> load_words(const std::uint8_t* bytes) {
  Words<count> words;
#pragma unroll
  for (int i = 0; i < count; i += 4, bytes += chunk_size) {
    const auto chunk = load<uint4>(bytes);
    words[i] = chunk.x;
    words[i + 1] = chunk.y;
    words[i + 2] = chunk.z;
    words[i + 3] = chunk.w;
  }
  return words;
}

template <int count>
__device__ void store_words(std::uint8_t* bytes, const Words<count>& words) {
#pragma unroll
  for (int i = 0; i < count; i += 4, bytes += chunk_size) {
    *reinterpret_cast<uint4*>(bytes) = make_uint4(words[i], words[i + 1], words[i + 2], words[i + 3]);
  }
}

// Loads a chunk into words 1 to 4, and its neighbouring words into 0 and 5.
__device__ inline Words<6> load_with_neighbours(const std::uint8_t* bytes) {
  const auto chunk = load<uint4>(bytes);
  return {load<std::uint32_t>(bytes - 4),         chunk.x, chunk.y, chunk.z, chunk.w,
          load<std::uint32_t>(bytes + chunk_size)};
}

template <std::size_t count>
__device__ std::uint32_t byte_of(const std::array<std::uint32_t, count>& words, int index) {
  return __byte_perm(words[index / 4], 0, 0x4440 + index % 4);
}

__device__ inline float approximate_root(float value) {
  float result = 0;
  asm("sqrt.approx.ftz.f32 %0, %1;" : "=f"(result) : "f"(value));
  return result;
}

// A byte as the float 2^23 + byte. It takes one instruction, and differences of such numbers are exact.
__device__ inline float biased_float(std::uint32_t word, int byte) {
  return __uint_as_float(__byte_perm(word, 0x4B000000, 0x7440 + byte));
}

// Adds the products of four pixels and four signed weights. CUDA's __dp4a takes only operands of one sign.
__device__ inline std::int32_t add_products(std::uint32_t pixels, std::uint32_t weights, std::int32_t sum) {
  asm("dp4a.u32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(pixels), "r"(weights));
  return sum;
}

// Ones in the bytes of a word that come before byte `count`, which may be any number.
__device__ inline std::uint32_t first_bytes(int count) {
  return __funnelshift_lc(~0U, 0, 8 * min(max(count, 0), 4));
}

// One pixel of an RGB chunk, in the low three bytes of the returned word.
__device__ inline std::uint32_t rgb_of(const Words<12>& rgb, int pixel) {
  const int word = 3 * pixel / 4;
  return __funnelshift_r(rgb[word], rgb[min(word + 1, 11)], 8 * (3 * pixel % 4));
}

// The grey level of one of a chunk's pixels.
template <int channels>
__device__ std::uint32_t grey_in(const Words<4 * channels>& chunk, int pixel) {
  if constexpr (channels == 1) {
    return byte_of(chunk, pixel);
  } else {
    const std::uint32_t rgb = rgb_of(chunk, pixel);
    constexpr std::uint32_t red_and_green = grey_red | (grey_green << 16);
    return __dp2a_hi(std::uint32_t{grey_blue}, rgb, __dp2a_lo(red_and_green, rgb, 16384U)) >> 15;
  }
}

// Adds 1 to `counter(level)` for the chunk's pixels from `first` up to `end`, which may be any numbers.
template <int channels, class Counter>
__device__ void count_levels(const Words<4 * channels>& chunk, int first, int end, const Counter& counter) {
  // Whole chunks have a loop of their own, which tests nothing.
  if (first <= 0 && end >= chunk_size) {
#pragma unroll
    for (int pixel = 0; pixel < chunk_size; ++pixel) atomicAdd(counter(grey_in<channels>(chunk, pixel)), 1);
  } else if (end > 0) {
#pragma unroll
    for (int pixel = 0; pixel < chunk_size; ++pixel)
      atomicAdd(counter(grey_in<channels>(chunk, pixel)), pixel >= first && pixel < end ? 1 : 0);
  }
}

// Numbers the chunks of a picture, or of strips of its rows, so that no warp idles at the end of a row.
struct ChunkGrid {
  int per_row;
  int count;
  int strip_rows;

  ChunkGrid(int row_length, int height, int rows_in_strip = 1)
      : per_row(divide_up(row_length, chunk_size)),
        count(per_row * divide_up(height, rows_in_strip)),
        strip_rows(rows_in_strip) {}

  // The launch in which a block takes `per_block` chunks in a row. `bytes_a_pixel` is 3 where the chunks are
  // bytes of an RGB picture.
  Launch launch(const char* kernel, int threads, int per_block, Size halo = {}, int bytes_a_pixel = 1) const {
    return {.kernel = kernel,
            .grid = {blocks_for(count, per_block), 1},
            .block = {threads, 1},
            .tiling = {static_cast<double>(chunk_size) / bytes_a_pixel,
                       static_cast<double>(strip_rows),
                       {per_row, count / per_row},
                       halo,
                       per_block}};
  }

  __device__ int2 corner(int index) const {
    const int strip = static_cast<int>(static_cast<unsigned>(index) / static_cast<unsigned>(per_row));
    return make_int2((index - strip * per_row) * chunk_size, strip * strip_rows);
  }
};

}  // namespace ks::gpu
