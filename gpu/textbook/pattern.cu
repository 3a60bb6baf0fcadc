#include "core/operations/pattern.h"
#include "gpu/kernels.h"
#include "gpu/plans.h"
#include "gpu/runtime/launch.cuh"

namespace ks::gpu {
namespace {

__global__ void pattern_kernel(const __grid_constant__ TestPattern pattern, MutablePixels output) {
  const int x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const int y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
  if (output.contains(x, y)) output(x, y) = pattern_at(pattern, x, y);
}

}  // namespace

void pattern_global(const Run& run) {
  const TestPattern pattern = test_pattern(run.parameters.as<PatternParameters>(), run.input.shape().size());
  launch(pattern_kernel, plan_of(run, plan_each_pixel<0>).front(), pattern, run.outputs[0].mutable_pixels());
}

}  // namespace ks::gpu
