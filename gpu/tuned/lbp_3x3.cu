// LBP for the default ring, from registers. A comparison is the sign of an exact float, and one funnel shift
// moves that sign into the pattern.
#include "gpu/runtime/chunks.cuh"
#include "gpu/tuned/stages.h"

namespace ks::gpu {
namespace tuned_lbp_3x3 {

constexpr int threads = 128;
constexpr int strip_rows = 4;
constexpr int samples = 8;

// The chunk's pixels, with one more on each side.
using Row = std::array<float, chunk_size + 2>;

__device__ Row unpack(const Words<6>& words) {
  Row row;
#pragma unroll
  for (int i = 0; i < chunk_size + 2; ++i) row[i] = biased_float(words[(i + 3) / 4], (i + 3) % 4);
  return row;
}

// A diagonal sample lies 1448/2048 px along both axes. The sample less the centre is then a positive multiple
// of this function, whose arguments are its three other pixels less the centre.
__device__ float diagonal(float side, float other_side, float corner) {
  static_assert(lbp_unit == 2048 && (lbp_unit - 1448) * 181 == 1448 * 75);
  return fmaf(75, side + other_side, 181 * corner);
}

// Shifts in a bit for each sample of pixel i, set if the sample is darker.
__device__ std::uint32_t push_darker(std::uint32_t bits, const Row& above, const Row& own, const Row& below,
                                     int i) {
  const float centre = own[i];
  const float east = own[i + 1] - centre;
  const float north = above[i] - centre;
  const float west = own[i - 1] - centre;
  const float south = below[i] - centre;
  const std::array<float, samples> ring{east,  diagonal(east, north, above[i + 1] - centre),
                                        north, diagonal(north, west, above[i - 1] - centre),
                                        west,  diagonal(west, south, below[i - 1] - centre),
                                        south, diagonal(south, east, below[i + 1] - centre)};
#pragma unroll
  for (int sample = samples - 1; sample >= 0; --sample)
    bits = __funnelshift_l(__float_as_uint(ring[sample]), bits, 1);
  return bits;
}

__device__ std::uint32_t map_bytes(std::uint32_t patterns, const std::uint8_t* table) {
  std::uint32_t codes = 0;
#pragma unroll
  for (int byte = 0; byte < 4; ++byte)
    codes += std::uint32_t{table[byte_of(Words<1>{patterns}, byte)]} << (8 * byte);
  return codes;
}

template <bool mapped>
__global__ void __launch_bounds__(threads)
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
      std::uint32_t darker = 0;
#pragma unroll
      for (int byte = 3; byte >= 0; --byte)
        darker = push_darker(darker, above, own, below, 1 + 4 * word + byte);
      words[word] = (mapped ? map_bytes(~darker, table) : ~darker) & inner[word] & inner_row;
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
