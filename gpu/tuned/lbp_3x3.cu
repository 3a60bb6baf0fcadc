// LBP for the default ring, from registers. Each instruction works on two pixels as half-precision floats,
// and a comparison is the sign of a difference.
#include <cuda_fp16.h>

#include "gpu/runtime/chunks.cuh"
#include "gpu/tuned/stages.h"

namespace ks::gpu {
namespace tuned_lbp_3x3 {

constexpr int threads = 128;
constexpr int strip_rows = 2;
constexpr int samples = 8;

// Pair i holds the chunk's pixels i - 1 and i. A byte's bits are those of a subnormal half, which is the byte
// times 2^-24. In that unit, whole numbers of up to 11 significant bits are exact.
using Row = std::array<__half2, chunk_size + 1>;

__device__ __half2 as_halves(std::uint32_t bits) {
  return reinterpret_cast<const __half2&>(bits);
}

__device__ std::uint32_t bits_of(const __half2& halves) {
  return reinterpret_cast<const std::uint32_t&>(halves);
}

__device__ Row unpack(const Words<6>& words) {
  Row row;
#pragma unroll
  for (int i = 0; i <= chunk_size; ++i) {
    const int word = (i + 3) / 4;
    const int byte = (i + 3) % 4;
    row[i] = as_halves(byte < 3 ? __byte_perm(words[word], 0, 0x4140 + 0x101 * byte)
                                : __byte_perm(words[word], words[word + 1], 0x0403) & 0x00FF00FF);
  }
  return row;
}

// A diagonal sample lies 1448/2048 px along both axes. The sample less the centre is then a positive multiple
// of 75 (side + other side) + 181 corner, where each pixel is less the centre. That has too many bits for a
// half, but it is a quarter of 25 (12 side + 12 other side + 29 corner) - corner. The bracket is exact unless
// it is so large that it settles the sign.
__device__ __half2 diagonal(const __half2& twelve_sides, const __half2& twelve_other_sides,
                            const __half2& corner) {
  static_assert(lbp_unit == 2048 && (lbp_unit - 1448) * 181 == 1448 * 75);
  const __half2 bracket = __hfma2(corner, __float2half2_rn(29), __hadd2(twelve_sides, twelve_other_sides));
  return __hfma2(bracket, __float2half2_rn(25), __hneg2(corner));
}

// For each sample of the two pixels of pair i, a number that is negative if the sample is darker.
__device__ std::array<__half2, samples> ring_of(const Row& above, const Row& own, const Row& below, int i) {
  const __half2 less_centre = __hmul2(own[i], __float2half2_rn(-12));
  const auto side = [&](const __half2& pixels) { return __hfma2(pixels, __float2half2_rn(12), less_centre); };
  const __half2 east = side(own[i + 1]);
  const __half2 north = side(above[i]);
  const __half2 west = side(own[i - 1]);
  const __half2 south = side(below[i]);
  return {east,  diagonal(east, north, __hsub2(above[i + 1], own[i])),
          north, diagonal(north, west, __hsub2(above[i - 1], own[i])),
          west,  diagonal(west, south, __hsub2(below[i - 1], own[i])),
          south, diagonal(south, east, __hsub2(below[i + 1], own[i]))};
}

// Four bytes, each all ones if its half is negative. __byte_perm lacks the mode that spreads a sign.
__device__ std::uint32_t signs_of(const __half2& first, const __half2& second) {
  std::uint32_t signs = 0;
  asm("prmt.b32 %0, %1, %2, 0xFDB9;" : "=r"(signs) : "r"(bits_of(first)), "r"(bits_of(second)));
  return signs;
}

__device__ std::uint32_t patterns_of(const Row& above, const Row& own, const Row& below, int word) {
  const auto first = ring_of(above, own, below, 4 * word + 1);
  const auto second = ring_of(above, own, below, 4 * word + 3);
  std::uint32_t patterns = 0;
#pragma unroll
  for (int i = 0; i < samples; ++i) patterns |= ~signs_of(first[i], second[i]) & 0x01010101U << i;
  return patterns;
}

__device__ std::uint32_t map_bytes(std::uint32_t patterns, const std::uint8_t* table) {
  std::uint32_t codes = 0;
#pragma unroll
  for (int byte = 0; byte < 4; ++byte)
    codes += std::uint32_t{table[byte_of(Words<1>{patterns}, byte)]} << (8 * byte);
  return codes;
}

template <bool mapped>
__global__ void __launch_bounds__(threads, 8)
    lbp_3x3_kernel(LbpMapping mapping, Pixels input, MutablePixels codes, ChunkGrid grid) {
  __shared__ std::uint8_t table[1 << samples];
  if constexpr (mapped) {
    for (int i = thread_in_block().x; i < 1 << samples; i += threads)
      table[i] = lbp_code(i, samples, mapping);
    __syncthreads();
  }
  if (thread_position().x >= grid.count) return;
  const auto [x, top] = grid.corner(thread_position().x);
  const int last_row = input.height - 1;

  std::array<Words<6>, strip_rows + 2> rows;
#pragma unroll
  for (int i = 0; i < strip_rows + 2; ++i)
    rows[i] = load_with_neighbours(input.row(min(max(top + i - 1, 0), last_row)) + x);

  Words<4> inner;
#pragma unroll
  for (int word = 0; word < 4; ++word) inner[word] = first_bytes(input.width - 1 - x - 4 * word);
  if (x == 0) inner[0] &= ~first_bytes(1);

  Row above = unpack(rows[0]);
  Row own = unpack(rows[1]);
#pragma unroll
  for (int row = 0; row < strip_rows; ++row) {
    const Row below = unpack(rows[row + 2]);
    const int y = top + row;
    const std::uint32_t inner_row = y > 0 && y < last_row ? ~0U : 0;
    Words<4> words;
#pragma unroll
    for (int word = 0; word < 4; ++word) {
      const std::uint32_t patterns = patterns_of(above, own, below, word);
      words[word] = (mapped ? map_bytes(patterns, table) : patterns) & inner[word] & inner_row;
    }
    if (y <= last_row) store_words<4>(codes.row(y) + x, words);
    above = own;
    own = below;
  }
}

}  // namespace tuned_lbp_3x3

void queue_lbp_3x3(LbpMapping mapping, Pixels input, MutablePixels codes) {
  using namespace tuned_lbp_3x3;
  const ChunkGrid grid(input.width, input.height, strip_rows);
  const auto kernel = mapping == LbpMapping::raw ? lbp_3x3_kernel<false> : lbp_3x3_kernel<true>;
  launch(kernel, grid.launch("lbp_3x3_kernel", threads, threads, {1, 1}), mapping, input, codes, grid);
}

}  // namespace ks::gpu
