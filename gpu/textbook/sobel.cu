#include "core/operations/sobel.h"
#include "gpu/kernels.h"
#include "gpu/plans.h"
#include "gpu/runtime/grid.cuh"

namespace ks::gpu {
namespace {

__global__ void sobel_kernel(SobelParameters sobel, Pixels input, MutablePixels output) {
  const auto [x, y] = thread_position();
  if (input.contains(x, y)) output(x, y) = sobel_at(sobel, input, x, y);
}

}  // namespace

void sobel_global(const Run& run) {
  launch(sobel_kernel, plan_of(run, plan_each_pixel<1>).front(), run.parameters.as<SobelParameters>(),
         run.input.pixels(), run.outputs[0].mutable_pixels());
}

}  // namespace ks::gpu
