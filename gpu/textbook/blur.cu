#include "core/operations/blur.h"
#include "gpu/kernels.h"
#include "gpu/plans.h"
#include "gpu/textbook/tile.cuh"

namespace ks::gpu {
namespace {

__global__ void across_kernel(const __grid_constant__ BlurTaps taps, Pixels input,
                              View<std::uint16_t> across) {
  const auto [x, y] = thread_position();
  if (!input.contains(x, y)) return;
  for (int c = 0; c < input.channels; ++c) across(x, y, c) = blur_across(taps, input, x, y, c);
}

__global__ void down_kernel(const __grid_constant__ BlurTaps taps, View<const std::uint16_t> across,
                            MutablePixels output) {
  const auto [x, y] = thread_position();
  if (!output.contains(x, y)) return;
  for (int c = 0; c < output.channels; ++c) output(x, y, c) = blur_down(taps, across, x, y, c);
}

// Both passes in one kernel: the sums of the first never leave shared memory.
__global__ void tiled_kernel(const __grid_constant__ BlurTaps taps, Pixels input, MutablePixels output,
                             int sums_offset) {
  auto* shared = dynamic_shared<std::uint8_t>();
  const Tile tile = load_tile(input, taps.radius, shared);
  const View<std::uint16_t> across{reinterpret_cast<std::uint16_t*>(shared + sums_offset), block_size().x,
                                   tile.pixels.height, input.channels,
                                   std::ptrdiff_t{block_size().x} * input.channels};
  const int2 pixel = thread_position();
  const int2 own = thread_in_block();

  for (int row = own.y; row < across.height; row += block_size().y) {
    for (int c = 0; c < input.channels; ++c) {
      across(own.x, row, c) =
          weighted_sum(taps, [&](int k) { return tile(pixel.x + k, tile.corner.y + row, c); });
    }
  }
  __syncthreads();

  if (!output.contains(pixel.x, pixel.y)) return;
  for (int c = 0; c < input.channels; ++c) {
    output(pixel.x, pixel.y, c) =
        round_blurred(weighted_sum(taps, [&](int k) { return across(own.x, own.y + taps.radius + k, c); }));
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
  const BlurTaps taps = blur_taps(run.parameters.as<BlurParameters>());
  const Pixels input = run.input.pixels();
  const Launch shape = plan_of(run, plan_blur_shared).front();
  launch(tiled_kernel, shape, taps, input, run.outputs[0].mutable_pixels(),
         tile_bytes(shape.block, taps.radius, input.channels));
}

}  // namespace ks::gpu
