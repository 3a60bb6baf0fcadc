#include "core/operations/sobel.h"
#include "gpu/kernels.h"
#include "gpu/plans.h"
#include "gpu/runtime/launch.cuh"

namespace ks::gpu {
namespace {

// One thread for each pixel, which reads its neighbours from global memory.
__global__ void sobel_kernel(SobelParameters sobel, Pixels input, MutablePixels output) {
  const int x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const int y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
  if (input.contains(x, y)) output(x, y) = sobel_at(sobel, input, x, y);
}

// The block's threads first copy their pixels, and a halo of 1 px, into shared memory.
__global__ void tiled_sobel_kernel(SobelParameters sobel, Pixels input, MutablePixels output) {
  extern __shared__ std::uint8_t tile[];
  const int2 own = make_int2(static_cast<int>(threadIdx.x), static_cast<int>(threadIdx.y));
  const int2 block = make_int2(static_cast<int>(blockDim.x), static_cast<int>(blockDim.y));
  const int2 corner =
      make_int2(static_cast<int>(blockIdx.x) * block.x, static_cast<int>(blockIdx.y) * block.y);
  const int tile_width = block.x + 2;

  for (int row = own.y; row < block.y + 2; row += block.y) {
    const int y = mirror(corner.y + row - 1, input.height);
    for (int column = own.x; column < tile_width; column += block.x)
      tile[row * tile_width + column] = input(mirror(corner.x + column - 1, input.width), y);
  }
  __syncthreads();

  const int x = corner.x + own.x;
  const int y = corner.y + own.y;
  if (!input.contains(x, y)) return;
  const int centre = (own.y + 1) * tile_width + own.x + 1;
  output(x, y) =
      sobel_level(sobel, [&](int dx, int dy) -> int { return tile[centre + dy * tile_width + dx]; });
}

}  // namespace

void sobel_global(const Run& run) {
  launch(sobel_kernel, plan_of(run, plan_each_pixel<1>).front(), run.parameters.as<SobelParameters>(),
         run.input.pixels(), run.outputs[0].mutable_pixels());
}

void sobel_shared(const Run& run) {
  launch(tiled_sobel_kernel, plan_of(run, plan_sobel_shared).front(), run.parameters.as<SobelParameters>(),
         run.input.pixels(), run.outputs[0].mutable_pixels());
}

}  // namespace ks::gpu
