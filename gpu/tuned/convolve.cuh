#pragma once

#include "core/operations/convolve_narrow.h"
#include "gpu/runtime/chunks.cuh"

// What the two tuned kernels of convolve share.
namespace ks::gpu {

// One 8-bit digit of the four weights from (dx, dy) rightwards.
inline std::uint32_t four_weights(const NarrowConvolution& narrow, int dx, int dy, int place) {
  std::uint32_t word = 0;
  for (int i = 0; i < 4; ++i)
    word |= static_cast<std::uint32_t>(narrow.digit(dx + i, dy, 8, place) & 0xFF) << (8 * i);
  return word;
}

// Four sums as the four levels of a word. cvt.pack keeps two numbers within 0 to 255 at once.
__device__ inline std::uint32_t rounded_word(const std::array<std::int32_t, 4>& sums,
                                             FloatRounding rounding) {
  const auto level = [&](int i) { return __float2int_rz(rounding.unclamped(sums[i])); };
  std::uint32_t word = 0;
  asm("cvt.pack.sat.u8.s32.b32 %0, %1, %2, %0;" : "+r"(word) : "r"(level(3)), "r"(level(2)));
  asm("cvt.pack.sat.u8.s32.b32 %0, %1, %2, %0;" : "+r"(word) : "r"(level(1)), "r"(level(0)));
  return word;
}

// For a kernel that reaches 1 px at most, with weights of one digit, on a picture at least 2 px wide.
void queue_convolve_3x3(const NarrowConvolution& narrow, FloatRounding rounding, Pixels input,
                        MutablePixels output);

}  // namespace ks::gpu
