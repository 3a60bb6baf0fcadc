// Sobel must move like a copy, so a thread takes 16 pixels of a few rows through its registers. Conversions
// between whole numbers and floats share a slow unit with the square root, so additions stand in for them.

#include "core/operations/sobel.h"
#include "gpu/kernels.h"
#include "gpu/runtime/launch.cuh"
#include "gpu/tuned/strip.cuh"

namespace ks::gpu {
namespace tuned_sobel {

constexpr int threads = 128;
// From 2^23 on, a float's last bit is worth 1.
constexpr float whole = 8388608;
constexpr std::int32_t whole_bits = 0x4B000000;
// Levels are worked out as shares of this, because keeping a float within 0 to 1 is free.
constexpr float full_level = 255.5F;

// The signed weights of a row, in the low three bytes of a word. They are 0 for a part that is not taken.
struct Weights {
  std::uint32_t across_outer;
  std::uint32_t across_middle;
  std::uint32_t down_above;
  std::uint32_t down_below;
};

// The level is in the lowest byte.
__device__ std::uint32_t level_of(std::int32_t across, std::int32_t down, float gain) {
  const float square = __int_as_float(across * across + (down * down + whole_bits)) - whole;
  // A root rounds up from k^2 + k + 1/4. The shift moves that about halfway between two whole numbers, where
  // the quick root's error cannot cross it.
  float root = fabsf(square - 0.2F);
  asm("sqrt.approx.ftz.f32 %0, %0;" : "+f"(root));
  const float length = __fadd_rn(root, whole) - whole;
  const float share = __saturatef(fmaf(length, gain, sobel_rounding / full_level));
  return __float_as_uint(__fmaf_rz(share, full_level, whole));
}

__global__ void __launch_bounds__(threads)
    sobel_strip_kernel(Weights weights, float gain, Pixels input, MutablePixels output, ChunkGrid grid) {
  if (thread_position().x >= grid.count) return;
  const auto [x, top] = grid.corner(thread_position().x);
  const Strip<1> strip(input, x, top);
  Words<16> above = windows_of(strip, 0);
  Words<16> own = windows_of(strip, 1);
#pragma unroll
  for (int row = 0; row < strip_height; ++row) {
    const Words<16> below = windows_of(strip, row + 2);
    const auto level = [&](int i) {
      std::int32_t across = add_products(above[i], weights.across_outer, 0);
      across = add_products(own[i], weights.across_middle, across);
      across = add_products(below[i], weights.across_outer, across);
      const std::int32_t down =
          add_products(below[i], weights.down_below, add_products(above[i], weights.down_above, 0));
      return level_of(across, down, gain);
    };
    Words<4> levels;
#pragma unroll
    for (int i = 0; i < chunk_size; i += 4) {
      levels[i / 4] = __byte_perm(__byte_perm(level(i), level(i + 1), 0x40),
                                  __byte_perm(level(i + 2), level(i + 3), 0x40), 0x5410);
    }
    if (top + row < input.height) store_words<4>(output.row(top + row) + x, levels);
    above = own;
    own = below;
  }
}

std::uint32_t row_of(bool taken, int left, int middle, int right) {
  return taken ? (left & 0xFF) | (middle & 0xFF) << 8 | (right & 0xFF) << 16 : 0;
}

}  // namespace tuned_sobel

void sobel_tuned(const Run& run) {
  using tuned_sobel::row_of;
  const Pixels input = run.input.pixels();
  if (input.width < 2) {
    sobel_global(run);
    return;
  }
  const auto sobel = run.parameters.as<SobelParameters>();
  const bool across = sobel.part != SobelPart::down;
  const bool down = sobel.part != SobelPart::across;
  const tuned_sobel::Weights weights{row_of(across, -1, 0, 1), row_of(across, -2, 0, 2),
                                     row_of(down, -1, -2, -1), row_of(down, 1, 2, 1)};
  const ChunkGrid grid(input.width, input.height, strip_height);
  launch(tuned_sobel::sobel_strip_kernel,
         grid.launch("sobel_strip_kernel", tuned_sobel::threads, tuned_sobel::threads, {1, 1}), weights,
         static_cast<float>(sobel.gain) / (100 * tuned_sobel::full_level), input,
         run.outputs[0].mutable_pixels(), grid);
}

}  // namespace ks::gpu
