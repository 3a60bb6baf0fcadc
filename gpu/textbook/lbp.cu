#include "core/operations/lbp.h"
#include "gpu/kernels.h"
#include "gpu/plans.h"
#include "gpu/textbook/tile.cuh"

namespace ks::gpu {
namespace {

template <class Code>
__global__ void global_kernel(const __grid_constant__ LbpRing ring, Pixels input, View<Code> codes) {
  const auto [x, y] = thread_position();
  if (input.contains(x, y)) codes(x, y) = static_cast<Code>(lbp_at(ring, input, x, y));
}

template <class Code>
__global__ void tiled_ring_kernel(const __grid_constant__ LbpRing ring, Pixels input, View<Code> codes) {
  const Tile tile = load_tile(input, ring.margin, dynamic_shared<std::uint8_t>());
  const int2 pixel = thread_position();
  if (!input.contains(pixel.x, pixel.y)) return;
  const std::uint32_t pattern =
      lbp_pattern(ring, [&](int dx, int dy) { return tile(pixel.x + dx, pixel.y + dy); });
  const bool fits = ring.fits(pixel.x, pixel.y, input.width, input.height);
  codes(pixel.x, pixel.y) = static_cast<Code>(fits ? lbp_code(pattern, ring.count, ring.mapping) : 0);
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
