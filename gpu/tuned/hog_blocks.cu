// A few threads find each block's scale. Then all threads write the blocks' values in the order of memory.
#include <array>

#include "core/operations/hog_blocks.h"
#include "gpu/runtime/grid.cuh"
#include "gpu/tuned/stages.h"

namespace ks::gpu {
namespace tuned_hog_blocks {

constexpr int threads = 128;
constexpr int lanes_per_block = 4;
constexpr int blocks_at_once = threads / lanes_per_block;

// A block is `rows` runs of cell values, each `run` long.
struct BlockLayout {
  int rows;
  Divisor run;
  Divisor values;
};

template <class Term>
__device__ float sum_over_block(const float* first, int pitch, const BlockLayout& layout, const Term& term) {
  float total = 0;
  for (int row = 0; row < layout.rows; ++row, first += pitch) {
    float sum = 0;
#pragma unroll 5
    for (int i = thread_in_block().x % lanes_per_block; i < layout.run.value; i += lanes_per_block) {
      sum += term(first[i]);
    }
    total += sum;
  }
#pragma unroll
  for (int distance = 1; distance < lanes_per_block; distance *= 2)
    total += __shfl_xor_sync(whole_warp, total, distance);
  return total;
}

template <HogNorm norm>
__global__ void __launch_bounds__(threads)
    blocks_kernel(BlockLayout layout, View<const float> cells, View<float> descriptor) {
  __shared__ float scales[blocks_at_once];
  __shared__ float second_scales[blocks_at_once];
  const int thread = thread_in_block().x;
  const int first_block = block_in_grid().x * blocks_at_once;
  const int block_count = min(blocks_at_once, descriptor.width - first_block);
  const float* source = &cells(first_block, block_in_grid().y);
  const int pitch = static_cast<int>(cells.pitch);
  wait_for_last_kernel();

  const int own_block = thread / lanes_per_block;
  const int own_start = min(own_block, block_count - 1) * cells.channels;
  const float scale = block_scale(norm, sum_over_block(source + own_start, pitch, layout, [](float v) {
                                    return sums_squares(norm) ? v * v : v;
                                  }));
  if (thread % lanes_per_block == 0) scales[own_block] = scale;
  if constexpr (norm == HogNorm::l2_hys) {
    const float squares = sum_over_block(source + own_start, pitch, layout, [&](float v) {
      const float capped = fminf(v * scale, hog_cap);
      return capped * capped;
    });
    if (thread % lanes_per_block == 0) second_scales[own_block] = block_scale(norm, squares);
  }
  __syncthreads();

  float* target = &descriptor(first_block, block_in_grid().y);
#pragma unroll 3
  for (int i = thread; i < block_count * layout.values.value; i += threads) {
    const int block = layout.values.divide(i);
    const int in_block = i - block * layout.values.value;
    const int offset =
        block * cells.channels + in_block + layout.run.divide(in_block) * (pitch - layout.run.value);
    float value = source[offset] * scales[block];
    if constexpr (norm == HogNorm::l2_hys) value = fminf(value, hog_cap) * second_scales[block];
    if constexpr (norm == HogNorm::l1_sqrt) value = sqrtf(value);
    target[i] = value;
  }
}

}  // namespace tuned_hog_blocks

void queue_hog_blocks(const HogParameters& hog, View<const float> cells, View<float> descriptor) {
  using namespace tuned_hog_blocks;
  if (hog.block == 2 && hog.bins == 9) return queue_hog_blocks_2x2x9(hog, cells, descriptor);
  const std::array kernels{blocks_kernel<HogNorm::l2>, blocks_kernel<HogNorm::l2_hys>,
                           blocks_kernel<HogNorm::l1>, blocks_kernel<HogNorm::l1_sqrt>};
  const auto kernel = kernels.at(static_cast<std::size_t>(hog.norm));
  const BlockLayout layout{hog.block, Divisor(hog.block * hog.bins), Divisor(descriptor.channels)};
  const Size grid{blocks_for(descriptor.width, blocks_at_once), descriptor.height};
  const Tiling tiling{1.0 * blocks_at_once * hog.cell, 1.0 * hog.cell, grid};
  launch_early(kernel, {"blocks_kernel", grid, {threads, 1}, 0, tiling}, layout, cells, descriptor);
}

}  // namespace ks::gpu
