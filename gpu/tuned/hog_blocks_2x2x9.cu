// HOG's usual block, of 2 x 2 cells with 9 bins, fits a thread's registers. A warp takes 32 of them, and
// passes them through shared memory so that it reads and writes whole lines.
#include <array>

#include "core/operations/hog_blocks.h"
#include "gpu/runtime/grid.cuh"
#include "gpu/tuned/stages.h"

namespace ks::gpu {
namespace tuned_hog_blocks_2x2x9 {

constexpr int warps = 4;
constexpr int bins = 9;
constexpr int block_values = 4 * bins;

template <HogNorm norm>
__device__ void scale_block(std::array<float, block_values>& values) {
  std::array<float, 4> sums{};
#pragma unroll
  for (int i = 0; i < block_values; ++i)
    sums[i % 4] = fmaf(values[i], sums_squares(norm) ? values[i] : 1, sums[i % 4]);
  const float scale = block_scale(norm, (sums[0] + sums[1]) + (sums[2] + sums[3]));
#pragma unroll
  for (float& value : values) value *= scale;
}

template <HogNorm norm>
__global__ void __launch_bounds__(warps* warp_size)
    blocks_2x2x9_kernel(View<const float> cells, View<float> descriptor) {
  constexpr int quads = block_values / 4;
  constexpr int loads = divide_up((warp_size + 1) * bins, 4 * warp_size);
  constexpr int row_quads = loads * warp_size;
  __shared__ std::array<std::array<float4, std::size_t{warp_size} * quads>, warps> of_warps;
  auto& staged = of_warps[thread_in_block().y];
  const int lane = thread_in_block().x;
  const int y = thread_position().y;
  if (y >= descriptor.height) return;
  const int first_block = block_in_grid().x * warp_size;
  const int block_count = min(warp_size, descriptor.width - first_block);
  wait_for_last_kernel();

  const int last_quad = divide_up((block_count + 1) * bins, 4) - 1;
#pragma unroll
  for (int i = 0; i < 2 * loads; ++i) {
    const auto* row = reinterpret_cast<const float4*>(&cells(first_block, y + i / loads));
    staged[i * warp_size + lane] = __ldcg(row + min(i % loads * warp_size + lane, last_quad));
  }
  __syncwarp();
  std::array<float, block_values> values;
  const float* own = reinterpret_cast<const float*>(staged.data()) + lane * bins;
#pragma unroll
  for (int i = 0; i < block_values; ++i) values[i] = own[i / (2 * bins) * 4 * row_quads + i % (2 * bins)];
  __syncwarp();

  scale_block<norm>(values);
#pragma unroll
  for (float& value : values) {
    if constexpr (norm == HogNorm::l2_hys) value = fminf(value, hog_cap);
    if constexpr (norm == HogNorm::l1_sqrt) value = sqrtf(value);
  }
  if constexpr (norm == HogNorm::l2_hys) scale_block<norm>(values);

#pragma unroll
  for (int i = 0; i < quads; ++i)
    staged[lane * quads + i] =
        make_float4(values[4 * i], values[4 * i + 1], values[4 * i + 2], values[4 * i + 3]);
  __syncwarp();
  auto* target = reinterpret_cast<float4*>(&descriptor(first_block, y));
#pragma unroll
  for (int i = 0; i < quads; ++i) {
    const int quad = i * warp_size + lane;
    if (quad < block_count * quads) target[quad] = staged[quad];
  }
}

}  // namespace tuned_hog_blocks_2x2x9

void queue_hog_blocks_2x2x9(const HogParameters& hog, View<const float> cells, View<float> descriptor) {
  using namespace tuned_hog_blocks_2x2x9;
  const std::array kernels{blocks_2x2x9_kernel<HogNorm::l2>, blocks_2x2x9_kernel<HogNorm::l2_hys>,
                           blocks_2x2x9_kernel<HogNorm::l1>, blocks_2x2x9_kernel<HogNorm::l1_sqrt>};
  const Size grid{blocks_for(descriptor.width, warp_size), blocks_for(descriptor.height, warps)};
  const Tiling tiling{1.0 * warp_size * hog.cell, 1.0 * warps * hog.cell, grid};
  launch_early(kernels.at(static_cast<std::size_t>(hog.norm)),
               {"blocks_2x2x9_kernel", grid, {warp_size, warps}, 0, tiling}, cells, descriptor);
}

}  // namespace ks::gpu
