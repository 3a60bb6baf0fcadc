#include "core/operations/equalize.h"
#include "gpu/kernels.h"
#include "gpu/plans.h"
#include "gpu/runtime/launch.cuh"

namespace ks::gpu {
namespace {

// Every thread of the picture adds to the same 256 counters.
__global__ void count_global_kernel(Pixels input, std::uint32_t* counts) {
  const int x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const int y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
  if (input.contains(x, y)) atomicAdd(&counts[grey_at(input, x, y)], 1);
}

// Each block counts up to 32 tiles of one column in shared memory, and adds its totals once.
__global__ void count_shared_kernel(Pixels input, std::uint32_t* counts) {
  __shared__ std::uint32_t block_counts[grey_levels];
  const int rank = static_cast<int>(threadIdx.y * blockDim.x + threadIdx.x);
  const int threads = static_cast<int>(blockDim.x * blockDim.y);
  for (int level = rank; level < grey_levels; level += threads) block_counts[level] = 0;
  __syncthreads();

  const int x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const int first_y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
  for (int y = first_y; input.contains(x, y); y += static_cast<int>(gridDim.y * blockDim.y)) {
    atomicAdd(&block_counts[grey_at(input, x, y)], 1);
  }
  __syncthreads();

  for (int level = rank; level < grey_levels; level += threads) {
    if (block_counts[level] > 0) atomicAdd(&counts[level], block_counts[level]);
  }
}

// One thread for each level.
__global__ void table_kernel(LevelRows levels, std::uint32_t all) {
  const int level = static_cast<int>(threadIdx.x);
  std::uint32_t darkest = 0;
  std::uint32_t up_to_level = 0;
  for (int other = 0; other < grey_levels; ++other) {
    if (darkest == 0) darkest = levels.counts[other];
    if (other <= level) up_to_level += levels.counts[other];
  }
  levels.table[level] = equalized_level(level, all, up_to_level, darkest);
}

__global__ void map_kernel(Pixels input, const std::uint32_t* table, MutablePixels output) {
  const int x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const int y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
  if (input.contains(x, y)) equalize_pixel(input, table, output, x, y);
}

void equalize(const Run& run, void (*count_kernel)(Pixels, std::uint32_t*), const std::vector<Launch>& plan) {
  const Pixels input = run.input.pixels();
  const LevelRows levels = level_rows(run.outputs[1]);
  queue_clear(run.outputs[1]);
  launch(count_kernel, plan[0], input, levels.counts);
  launch(table_kernel, plan[1], levels, pixel_count(input));
  launch(map_kernel, plan[2], input, levels.table, run.outputs[0].mutable_pixels());
}

}  // namespace

void equalize_global(const Run& run) {
  equalize(run, count_global_kernel, plan_of(run, plan_equalize_global));
}

void equalize_shared(const Run& run) {
  equalize(run, count_shared_kernel, plan_of(run, plan_equalize_shared));
}

}  // namespace ks::gpu
