#include "core/operations/noise.h"
#include "gpu/kernels.h"
#include "gpu/plans.h"
#include "gpu/runtime/launch.cuh"

namespace ks::gpu {
namespace {

__global__ void noise_kernel(Noise noise, Pixels input, MutablePixels output) {
  const int x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const int y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
  if (!input.contains(x, y)) return;
  for (int c = 0; c < input.channels; ++c) output(x, y, c) = noisy_at(noise, input, x, y, c);
}

}  // namespace

void noise_global(const Run& run) {
  launch(noise_kernel, plan_of(run, plan_each_pixel<0>).front(),
         noise_of(run.parameters.as<NoiseParameters>()), run.input.pixels(), run.outputs[0].mutable_pixels());
}

}  // namespace ks::gpu
