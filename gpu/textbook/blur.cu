#include "core/operations/blur.h"
#include "gpu/kernels.h"
#include "gpu/plans.h"
#include "gpu/runtime/launch.cuh"

namespace ks::gpu {
namespace {

// One thread for each pixel, which reads every tap from global memory.
__global__ void across_kernel(const __grid_constant__ BlurTaps taps, Pixels input,
                              View<std::uint16_t> across) {
  const int x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const int y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
  if (!input.contains(x, y)) return;
  for (int c = 0; c < input.channels; ++c) across(x, y, c) = blur_across(taps, input, x, y, c);
}

__global__ void down_kernel(const __grid_constant__ BlurTaps taps, View<const std::uint16_t> across,
                            MutablePixels output) {
  const int x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const int y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
  if (!output.contains(x, y)) return;
  for (int c = 0; c < output.channels; ++c) output(x, y, c) = blur_down(taps, across, x, y, c);
}

// Both passes in one kernel: the sums of the first never leave shared memory.
__global__ void tiled_kernel(const __grid_constant__ BlurTaps taps, Pixels input, MutablePixels output) {
  extern __shared__ std::uint16_t row_sums[];
  const int2 own = make_int2(static_cast<int>(threadIdx.x), static_cast<int>(threadIdx.y));
  const int2 block = make_int2(static_cast<int>(blockDim.x), static_cast<int>(blockDim.y));
  const int2 corner =
      make_int2(static_cast<int>(blockIdx.x) * block.x, static_cast<int>(blockIdx.y) * block.y);
  const int radius = taps.radius;
  const int channels = input.channels;
  const int tile_width = block.x + 2 * radius;
  const int tile_height = block.y + 2 * radius;
  const int sum_count = tile_height * block.x * channels;
  auto* tile = reinterpret_cast<std::uint8_t*>(row_sums + sum_count);

  // The block's threads copy their pixels, and a halo around them. Each channel has a tile of its own, below
  // that of the channel before.
  for (int row = own.y; row < tile_height; row += block.y) {
    const int y = mirror(corner.y + row - radius, input.height);
    for (int column = own.x; column < tile_width; column += block.x) {
      const int x = mirror(corner.x + column - radius, input.width);
      for (int c = 0; c < channels; ++c) tile[(c * tile_height + row) * tile_width + column] = input(x, y, c);
    }
  }
  __syncthreads();

  // The pass across takes the halo's rows too, since the pass down reads them.
  for (int row = own.y; row < channels * tile_height; row += block.y) {
    const int centre = row * tile_width + own.x + radius;
    row_sums[row * block.x + own.x] = weighted_sum(taps, [&](int k) { return tile[centre + k]; });
  }
  __syncthreads();

  if (!output.contains(corner.x + own.x, corner.y + own.y)) return;
  for (int c = 0; c < channels; ++c) {
    const int centre = (c * tile_height + own.y + radius) * block.x + own.x;
    output(corner.x + own.x, corner.y + own.y, c) =
        round_blurred(weighted_sum(taps, [&](int k) { return row_sums[centre + k * block.x]; }));
  }
}

}  // namespace

void blur_global(const Run& run) {
  const BlurTaps taps = blur_taps(run.parameters.as<BlurParameters>());
  const Pixels input = run.input.pixels();
  const Buffer between_passes = run.scratch.take({input.width, input.height, input.channels, ValueType::u16});
  const auto across = between_passes.view<std::uint16_t>();
  const std::vector<Launch> plan = plan_of(run, plan_blur_global);
  launch(across_kernel, plan[0], taps, input, across);
  launch(down_kernel, plan[1], taps, across.read_only(), run.outputs[0].mutable_pixels());
}

void blur_shared(const Run& run) {
  launch(tiled_kernel, plan_of(run, plan_blur_shared).front(), blur_taps(run.parameters.as<BlurParameters>()),
         run.input.pixels(), run.outputs[0].mutable_pixels());
}

}  // namespace ks::gpu
