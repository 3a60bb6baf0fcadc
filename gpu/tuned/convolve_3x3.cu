// A 3 x 3 kernel must move like a copy: each thread takes 16 bytes of a few rows through its registers, and
// one dot-product instruction sums a row of the kernel.

#include "gpu/runtime/launch.cuh"
#include "gpu/tuned/convolve.cuh"
#include "gpu/tuned/strip.cuh"

namespace ks::gpu {
namespace tuned_convolve_3x3 {

constexpr int threads = 128;

// For each of a chunk's 16 bytes: its left neighbour, itself and its right neighbour in the low bytes of a
// word.
template <int channels>
__device__ Words<16> windows_of(const Strip<channels>& strip, int row) {
  Words<16> windows;
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const auto [left, own, right] = strip.neighbours(row, i);
    const std::uint32_t low = __byte_perm(left, own, 0x5140);
    const std::uint32_t high = __byte_perm(left, own, 0x7362);
    windows[4 * i] = __byte_perm(low, right, 0x0410);
    windows[4 * i + 1] = __byte_perm(low, right, 0x0532);
    windows[4 * i + 2] = __byte_perm(high, right, 0x0610);
    windows[4 * i + 3] = __byte_perm(high, right, 0x0732);
  }
  return windows;
}

template <int channels>
__global__ void __launch_bounds__(threads)
    convolve_3x3_kernel(Words<3> weights, FloatRounding rounding, Pixels input, MutablePixels output,
                        ChunkGrid grid) {
  if (thread_position().x >= grid.count) return;
  const auto [x, top] = grid.corner(thread_position().x);
  const Strip<channels> strip(input, x, top);
  Words<16> above = windows_of(strip, 0);
  Words<16> own = windows_of(strip, 1);
#pragma unroll
  for (int row = 0; row < strip_height; ++row) {
    const Words<16> below = windows_of(strip, row + 2);
    Words<4> levels;
#pragma unroll
    for (int word = 0; word < 4; ++word) {
      std::array<std::int32_t, 4> sums;
#pragma unroll
      for (int byte = 0; byte < 4; ++byte) {
        const int i = 4 * word + byte;
        sums[byte] = add_products(below[i], weights[2],
                                  add_products(own[i], weights[1], add_products(above[i], weights[0], 0)));
      }
      levels[word] = rounded_word(sums, rounding);
    }
    if (top + row < input.height) store_words<4>(output.row(top + row) + x, levels);
    above = own;
    own = below;
  }
}

}  // namespace tuned_convolve_3x3

void queue_convolve_3x3(const NarrowConvolution& narrow, FloatRounding rounding, Pixels input,
                        MutablePixels output) {
  using namespace tuned_convolve_3x3;
  const Words<3> weights{four_weights(narrow, -1, -1, 0), four_weights(narrow, -1, 0, 0),
                         four_weights(narrow, -1, 1, 0)};
  const ChunkGrid grid(input.row_values(), input.height, strip_height);
  launch(input.channels == 1 ? convolve_3x3_kernel<1> : convolve_3x3_kernel<3>,
         grid.launch("convolve_3x3_kernel", threads, threads, {1, 1}, input.channels), weights, rounding,
         input, output, grid);
}

}  // namespace ks::gpu
