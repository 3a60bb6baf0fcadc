// Sobel must move like a copy, so a thread takes 16 pixels of a few rows through its registers. Its two parts
// are the sum and the difference of two diagonal differences, taken between the sums of 2 x 2 pixels.
#include <numbers>

#include "core/operations/sobel.h"
#include "gpu/kernels.h"
#include "gpu/tuned/strip.cuh"

namespace ks::gpu {
namespace tuned_sobel {

constexpr int threads = 128;
// A whole number that is added to the bits of 2^-7 gives a float, in which it counts in units of 2^-30.
constexpr std::uint32_t base_bits = 0x3C000000;
constexpr float unit = 0x1p-30F;

// Box i is the sum of the chunk's pixels i - 1 and i in two rows, as a float on that base.
using Boxes = std::array<float, chunk_size + 1>;

__device__ Boxes boxes_of(const Strip<1>& strip, int first_row) {
  Words<chunk_size + 1> sums;
#pragma unroll
  for (std::uint32_t& sum : sums) sum = base_bits;
#pragma unroll
  for (int row = first_row; row < first_row + 2; ++row) {
#pragma unroll
    for (int word = 0; word < 4; ++word) {
      const auto [left, own, right] = strip.neighbours(row, word);
      const std::uint32_t around_first = __byte_perm(__byte_perm(left, own, 0x40), right, 0x410);
      std::uint32_t* sum = &sums[4 * word];
      if (word == 0) sum[0] = __dp4a(around_first, 0x0101U, sum[0]);
      sum[1] = __dp4a(word == 0 ? around_first : __byte_perm(own, right, 0x400), 0x010100U, sum[1]);
#pragma unroll
      for (int i = 0; i < 3; ++i) sum[2 + i] = __dp4a(right, 0x0101U << 8 * i, sum[2 + i]);
    }
  }
  Boxes boxes;
#pragma unroll
  for (int i = 0; i <= chunk_size; ++i) boxes[i] = __uint_as_float(sums[i]);
  return boxes;
}

// Conversions to whole numbers share a slow unit with the square root. Scaling into the subnormals rounds as
// well, and leaves the number as the float's bits.
template <SobelPart part>
__device__ float subnormal_length(float falling, float rising) {
  constexpr float to_subnormal = 0x1p-119F;
  if constexpr (part == SobelPart::across) return fabsf(falling + rising) * to_subnormal;
  if constexpr (part == SobelPart::down) return fabsf(falling - rising) * to_subnormal;
  // The length's square is even, and twice this sum. A root rounds up from k^2 + k + 1/4. The shift moves
  // that halfway between two even numbers, where the quick root's error cannot cross it.
  const float sum = __saturatef(fmaf(falling, falling, fmaf(rising, rising, -0.375F * unit * unit)));
  return approximate_root(sum) * (std::numbers::sqrt2_v<float> * to_subnormal);
}

// Two numbers, each cut to 255, as bytes below the two low bytes of `upper`.
__device__ std::uint32_t pack_levels(int first, int second, std::uint32_t upper) {
  asm("cvt.pack.sat.u8.s32.b32 %0, %1, %2, %0;" : "+r"(upper) : "r"(second), "r"(first));
  return upper;
}

template <SobelPart part>
__global__ void __launch_bounds__(threads, 8)
    sobel_strip_kernel(float gain, Pixels input, MutablePixels output, ChunkGrid grid) {
  if (thread_position().x >= grid.count) return;
  const auto [x, top] = grid.corner(thread_position().x);
  const Strip<1> strip(input, x, top);
  Boxes above = boxes_of(strip, 0);
#pragma unroll
  for (int row = 0; row < strip_height; ++row) {
    const Boxes below = boxes_of(strip, row + 1);
    const auto level = [&](int i) {
      return __float_as_int(subnormal_length<part>(below[i + 1] - above[i], above[i + 1] - below[i]) * gain);
    };
    Words<4> levels;
#pragma unroll
    for (int i = 0; i < chunk_size; i += 4)
      levels[i / 4] = pack_levels(level(i), level(i + 1), pack_levels(level(i + 2), level(i + 3), 0));
    if (top + row < input.height) store_words<4>(output.row(top + row) + x, levels);
    above = below;
  }
}

}  // namespace tuned_sobel

void sobel_tuned(const Run& run) {
  using namespace tuned_sobel;
  const Pixels input = run.input.pixels();
  if (input.width < 2) return sobel_global(run);
  const auto sobel = run.parameters.as<SobelParameters>();
  auto kernel = sobel_strip_kernel<SobelPart::magnitude>;
  if (sobel.part == SobelPart::across) kernel = sobel_strip_kernel<SobelPart::across>;
  if (sobel.part == SobelPart::down) kernel = sobel_strip_kernel<SobelPart::down>;
  // A scaled length is a whole number of hundredths, so a little more gain only makes halves round up.
  const auto gain = static_cast<float>(sobel.gain / 100.0 * (1 + 0x1p-20));
  const ChunkGrid grid(input.width, input.height, strip_height);
  launch(kernel, grid.launch("sobel_strip_kernel", threads, threads, {1, 1}), gain, input,
         run.outputs[0].mutable_pixels(), grid);
}

}  // namespace ks::gpu
