// The default blur does so little arithmetic that it must move like a copy: each thread takes 16 bytes of
// a few rows, with two 16-bit sums in each register and no shared memory.
#include "gpu/runtime/chunks.cuh"
#include "gpu/tuned/stages.h"

namespace ks::gpu {
namespace tuned_blur_3x3 {

constexpr int threads = 128;
constexpr int strip_rows = 4;

// The sums of a word's bytes 0 and 2, and of its bytes 1 and 3.
struct Sums {
  std::uint32_t even;
  std::uint32_t odd;
};

__device__ std::uint32_t even_bytes(std::uint32_t word) {
  return word & 0x00FF00FF;
}
__device__ std::uint32_t odd_bytes(std::uint32_t word) {
  return __byte_perm(word, 0, 0x4341);
}
__device__ std::uint32_t choose(std::uint32_t mask, std::uint32_t where_set, std::uint32_t elsewhere) {
  return (where_set & mask) | (elsewhere & ~mask);
}

// At either end of a row, the missing neighbour is the mirror image of the other one.
template <int channels>
__device__ std::array<Sums, 4> sum_across(const Words<6>& row, std::uint32_t lacks_left,
                                          const Words<4>& has_right) {
  std::array<Sums, 4> sums;
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const std::uint32_t own = row[i + 1];
    std::uint32_t left = __funnelshift_r(row[i], own, 8 * (4 - channels));
    const std::uint32_t right = choose(has_right[i], __funnelshift_r(own, row[i + 2], 8 * channels), left);
    if (i == 0) left = choose(lacks_left, right, left);
    sums[i] = {even_bytes(left) + even_bytes(right) + 2 * even_bytes(own),
               odd_bytes(left) + odd_bytes(right) + 2 * odd_bytes(own)};
  }
  return sums;
}

// Leaves each result in the high byte of its 16 bits.
__device__ std::uint32_t sum_down(std::uint32_t above, std::uint32_t own, std::uint32_t below) {
  return (above + below + 2 * own) * 16 + 0x00800080;
}

template <int channels>
__global__ void __launch_bounds__(threads)
    blur_3x3_kernel(Pixels input, MutablePixels output, ChunkGrid grid) {
  if (thread_position().x >= grid.count) return;
  const auto [x, top] = grid.corner(thread_position().x);
  const int last_row = input.height - 1;

  std::array<Words<6>, strip_rows + 2> rows;
#pragma unroll
  for (int i = 0; i < strip_rows + 2; ++i) {
    const int y = abs(top + i - 1);
    rows[i] = load_with_neighbours(input.row(max(min(y, 2 * last_row - y), 0)) + x);
  }

  const std::uint32_t lacks_left = x == 0 ? first_bytes(channels) : 0;
  Words<4> has_right;
#pragma unroll
  for (int i = 0; i < 4; ++i) has_right[i] = first_bytes((input.width - 1) * channels - x - 4 * i);

  auto above = sum_across<channels>(rows[0], lacks_left, has_right);
  auto own = sum_across<channels>(rows[1], lacks_left, has_right);
#pragma unroll
  for (int row = 0; row < strip_rows; ++row) {
    const auto below = sum_across<channels>(rows[row + 2], lacks_left, has_right);
    Words<4> blurred;
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      blurred[i] = __byte_perm(sum_down(above[i].even, own[i].even, below[i].even),
                               sum_down(above[i].odd, own[i].odd, below[i].odd), 0x7351);
    }
    if (top + row <= last_row) store_words<4>(output.row(top + row) + x, blurred);
    above = own;
    own = below;
  }
}

}  // namespace tuned_blur_3x3

void queue_blur_3x3(Pixels input, MutablePixels output) {
  using namespace tuned_blur_3x3;
  const ChunkGrid grid(input.row_values(), input.height, strip_rows);
  const auto kernel = input.channels == 1 ? blur_3x3_kernel<1> : blur_3x3_kernel<3>;
  launch(kernel, grid.launch("blur_3x3_kernel", threads, threads, {1, 1}, input.channels), input, output,
         grid);
}

}  // namespace ks::gpu
