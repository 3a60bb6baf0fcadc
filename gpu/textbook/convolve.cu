#include "core/operations/convolve.h"
#include "gpu/kernels.h"
#include "gpu/plans.h"
#include "gpu/runtime/launch.cuh"

namespace ks::gpu {
namespace {

// One thread for each pixel, which reads all of its neighbours from global memory.
__global__ void convolve_kernel(const __grid_constant__ Convolution kernel, Pixels input,
                                MutablePixels output) {
  const int x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const int y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
  if (x >= input.width || y >= input.height) return;
  for (int c = 0; c < input.channels; ++c) output(x, y, c) = convolved_at(kernel, input, x, y, c);
}

// The block's threads first copy their pixels, and a halo around them, into shared memory.
__global__ void tiled_convolve_kernel(const __grid_constant__ Convolution kernel, Pixels input,
                                      MutablePixels output) {
  extern __shared__ std::uint8_t tile[];
  const int2 own = make_int2(static_cast<int>(threadIdx.x), static_cast<int>(threadIdx.y));
  const int2 block = make_int2(static_cast<int>(blockDim.x), static_cast<int>(blockDim.y));
  const int2 corner =
      make_int2(static_cast<int>(blockIdx.x) * block.x, static_cast<int>(blockIdx.y) * block.y);
  const int tile_width = block.x + 2 * kernel.radius_x;
  const int tile_height = block.y + 2 * kernel.radius_y;
  const int channels = input.channels;

  for (int row = own.y; row < tile_height; row += block.y) {
    const int y = mirror(corner.y + row - kernel.radius_y, input.height);
    for (int column = own.x; column < tile_width; column += block.x) {
      const int x = mirror(corner.x + column - kernel.radius_x, input.width);
      for (int c = 0; c < channels; ++c) tile[(row * tile_width + column) * channels + c] = input(x, y, c);
    }
  }
  __syncthreads();

  if (corner.x + own.x >= input.width || corner.y + own.y >= input.height) return;
  const int centre = (own.y + kernel.radius_y) * tile_width + own.x + kernel.radius_x;
  for (int c = 0; c < channels; ++c) {
    output(corner.x + own.x, corner.y + own.y, c) = convolve(
        kernel, [&](int dx, int dy) { return tile[(centre + dy * tile_width + dx) * channels + c]; });
  }
}

}  // namespace

void convolve_global(const Run& run) {
  launch(convolve_kernel, plan_of(run, plan_convolve_global).front(),
         convolution_of(run.parameters.as<ConvolveParameters>()), run.input.pixels(),
         run.outputs[0].mutable_pixels());
}

void convolve_shared(const Run& run) {
  launch(tiled_convolve_kernel, plan_of(run, plan_convolve_shared).front(),
         convolution_of(run.parameters.as<ConvolveParameters>()), run.input.pixels(),
         run.outputs[0].mutable_pixels());
}

}  // namespace ks::gpu
