#include "core/operations/hog_blocks.h"
#include "core/operations/hog_votes.h"
#include "gpu/kernels.h"
#include "gpu/plans.h"
#include "gpu/runtime/launch.cuh"

namespace ks::gpu {
namespace {

__device__ void add_vote(const Vote& vote, VoteSum* histogram) {
  if (vote.weight > 0) atomicAdd(&histogram[vote.bin], to_vote_sum(vote.weight));
  if (vote.next_weight > 0) atomicAdd(&histogram[vote.next_bin], to_vote_sum(vote.next_weight));
}

// Every pixel adds its vote to its cell's histogram in global memory.
__global__ void vote_global_kernel(const __grid_constant__ HogBins bins, int cell, Pixels input,
                                   View<VoteSum> sums) {
  const int x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const int y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
  if (!sums.contains(x / cell, y / cell)) return;
  const auto read = [&](int dx, int dy) { return input(x + dx, y + dy); };
  add_vote(vote_of(bins, gradient_at(x, y, input.width, input.height, read)), &sums(x / cell, y / cell));
}

__global__ void average_kernel(int cell, View<const VoteSum> sums, View<float> cells) {
  const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const int y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
  if (i < cells.row_values() && y < cells.height) cells.row(y)[i] = cell_value(sums.row(y)[i], cell);
}

// A block takes a few whole cells of one row, and keeps their histograms in shared memory.
__global__ void vote_shared_kernel(const __grid_constant__ HogBins bins, int cell, int cells_per_block,
                                   Pixels input, View<float> cells) {
  extern __shared__ VoteSum cell_sums[];
  const int rank = static_cast<int>(threadIdx.y * blockDim.x + threadIdx.x);
  const int threads = static_cast<int>(blockDim.x * blockDim.y);
  const int first_cell = static_cast<int>(blockIdx.x) * cells_per_block;
  const int row = static_cast<int>(blockIdx.y);
  const int cell_count = min(cells_per_block, cells.width - first_cell);
  for (int i = rank; i < cell_count * bins.count; i += threads) cell_sums[i] = 0;
  __syncthreads();

  for (int column = rank; column < cell_count * cell; column += threads) {
    const int x = first_cell * cell + column;
    for (int y = row * cell; y < (row + 1) * cell; ++y) {
      const auto read = [&](int dx, int dy) { return input(x + dx, y + dy); };
      const int histogram = column / cell * bins.count;
      add_vote(vote_of(bins, gradient_at(x, y, input.width, input.height, read)), cell_sums + histogram);
    }
  }
  __syncthreads();

  float* values = &cells(first_cell, row);
  for (int i = rank; i < cell_count * bins.count; i += threads) values[i] = cell_value(cell_sums[i], cell);
}

// One thread for each block of cells.
__global__ void describe_kernel(HogParameters hog, View<const float> cells, View<float> descriptor) {
  const int x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const int y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
  if (descriptor.contains(x, y)) describe_block(hog, cells, descriptor, x, y);
}

void describe_blocks(const Run& run, const Launch& shape) {
  launch(describe_kernel, shape, run.parameters.as<HogParameters>(),
         run.outputs[hog_cells].view<const float>(), run.outputs[hog_descriptor].view<float>());
}

}  // namespace

void hog_global(const Run& run) {
  const auto& hog = run.parameters.as<HogParameters>();
  const auto cells = run.outputs[hog_cells].view<float>();
  const std::vector<Launch> plan = plan_of(run, plan_hog_global);
  const Buffer sums = run.scratch.take({cells.width, cells.height, cells.channels, ValueType::u64});
  queue_clear(sums);
  launch(vote_global_kernel, plan[0], run.state<CachedHogBins>().get(hog), hog.cell, run.input.pixels(),
         sums.view<VoteSum>());
  launch(average_kernel, plan[1], hog.cell, sums.view<const VoteSum>(), cells);
  describe_blocks(run, plan[2]);
}

void hog_shared(const Run& run) {
  const auto& hog = run.parameters.as<HogParameters>();
  const std::vector<Launch> plan = plan_of(run, plan_hog_shared);
  launch(vote_shared_kernel, plan[0], run.state<CachedHogBins>().get(hog), hog.cell,
         cells_in_block(plan[0].block, hog.cell), run.input.pixels(), run.outputs[hog_cells].view<float>());
  describe_blocks(run, plan[1]);
}

}  // namespace ks::gpu
