#include "core/operations/lbp.h"
#include "gpu/kernels.h"
#include "gpu/plans.h"
#include "gpu/runtime/launch.cuh"

namespace ks::gpu {
namespace {

// One thread for each pixel, which reads its ring from global memory.
template <class Code>
__global__ void global_kernel(const __grid_constant__ LbpRing ring, Pixels input, View<Code> codes) {
  const int x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const int y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
  if (input.contains(x, y)) codes(x, y) = static_cast<Code>(lbp_at(ring, input, x, y));
}

// The block's threads first copy their pixels, and a halo as wide as the ring, into shared memory.
template <class Code>
__global__ void tiled_ring_kernel(const __grid_constant__ LbpRing ring, Pixels input, View<Code> codes) {
  extern __shared__ std::uint8_t tile[];
  const int2 own = make_int2(static_cast<int>(threadIdx.x), static_cast<int>(threadIdx.y));
  const int2 block = make_int2(static_cast<int>(blockDim.x), static_cast<int>(blockDim.y));
  const int2 corner =
      make_int2(static_cast<int>(blockIdx.x) * block.x, static_cast<int>(blockIdx.y) * block.y);
  const int tile_width = block.x + 2 * ring.margin;

  for (int row = own.y; row < block.y + 2 * ring.margin; row += block.y) {
    const int y = mirror(corner.y + row - ring.margin, input.height);
    for (int column = own.x; column < tile_width; column += block.x)
      tile[row * tile_width + column] = input(mirror(corner.x + column - ring.margin, input.width), y);
  }
  __syncthreads();

  const int x = corner.x + own.x;
  const int y = corner.y + own.y;
  if (!input.contains(x, y)) return;
  const int centre = (own.y + ring.margin) * tile_width + own.x + ring.margin;
  const std::uint32_t pattern =
      lbp_pattern(ring, [&](int dx, int dy) -> int { return tile[centre + dy * tile_width + dx]; });
  const bool fits = ring.fits(x, y, input.width, input.height);
  codes(x, y) = static_cast<Code>(fits ? lbp_code(pattern, ring.count, ring.mapping) : 0);
}

}  // namespace

void lbp_global(const Run& run) {
  const LbpRing ring = lbp_ring(run.parameters.as<LbpParameters>());
  const Launch shape = plan_of(run, plan_lbp_global).front();
  with_label_view(run.outputs[0], [&]<class Code>(View<Code> codes) {
    launch(global_kernel<Code>, shape, ring, run.input.pixels(), codes);
  });
}

void lbp_shared(const Run& run) {
  const LbpRing ring = lbp_ring(run.parameters.as<LbpParameters>());
  const Launch shape = plan_of(run, plan_lbp_shared).front();
  with_label_view(run.outputs[0], [&]<class Code>(View<Code> codes) {
    launch(tiled_ring_kernel<Code>, shape, ring, run.input.pixels(), codes);
  });
}

}  // namespace ks::gpu
