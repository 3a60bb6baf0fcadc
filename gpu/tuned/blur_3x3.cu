// The default blur does so little arithmetic that it must move like a copy: each thread takes 16 bytes of
// a few rows, with two 16-bit sums in each register and no shared memory.
#include "gpu/tuned/stages.h"
#include "gpu/tuned/strip.cuh"

namespace ks::gpu {
namespace tuned_blur_3x3 {

constexpr int threads = 128;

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
template <int channels>
__device__ std::array<Sums, 4> sum_across(const Strip<channels>& strip, int row) {
  std::array<Sums, 4> sums;
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const auto [left, own, right] = strip.neighbours(row, i);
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
  const Strip<channels> strip(input, x, top);
  auto above = sum_across(strip, 0);
  auto own = sum_across(strip, 1);
#pragma unroll
  for (int row = 0; row < strip_height; ++row) {
    const auto below = sum_across(strip, row + 2);
    Words<4> blurred;
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      blurred[i] = __byte_perm(sum_down(above[i].even, own[i].even, below[i].even),
                               sum_down(above[i].odd, own[i].odd, below[i].odd), 0x7351);
    }
    if (top + row < input.height) store_words<4>(output.row(top + row) + x, blurred);
    above = own;
    own = below;
  }
}

}  // namespace tuned_blur_3x3

void queue_blur_3x3(Pixels input, MutablePixels output) {
  using namespace tuned_blur_3x3;
  const ChunkGrid grid(input.row_values(), input.height, strip_height);
  const auto kernel = input.channels == 1 ? blur_3x3_kernel<1> : blur_3x3_kernel<3>;
  launch(kernel, grid.launch("blur_3x3_kernel", threads, threads, {1, 1}, input.channels), input, output,
         grid);
}

}  // namespace ks::gpu
