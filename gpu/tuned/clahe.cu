// Three kernels: slices of tiles are counted in shared memory, a block for each tile makes its table, and the
// pixels blend. The four tables around a gap are packed into one of words, so that a pixel needs one look-up.
#include "core/operations/clahe.h"
#include "gpu/kernels.h"
#include "gpu/runtime/chunks.cuh"
#include "gpu/tuned/stages.h"

namespace ks::gpu {
namespace tuned_clahe {

constexpr int threads = grey_levels;  // so that thread i can look after level i
constexpr int warps = threads / warp_size;
constexpr int pixels_per_slice = 128 * threads;

// Block (column, row * slices + slice) counts the picture's own pixels in that slice of the tile.
template <int channels>
__global__ void __launch_bounds__(threads)
    count_kernel(ClaheGrid grid, int slices, Pixels input, std::uint32_t* tile_counts,
                 View<std::uint32_t> histograms) {
  constexpr int batch = channels == 1 ? 4 : 1;  // about 64 bytes in flight
  __shared__ std::uint32_t counts[grey_levels];
  let_next_kernel_begin();
  const int thread = thread_in_block().x;
  counts[thread] = 0;
  if (blockIdx.x == 0 && blockIdx.y == 0)
    histograms(thread, 0, clahe_before) = histograms(thread, 0, clahe_after) = 0;
  __syncthreads();

  const int column = block_in_grid().x;
  const int row = block_in_grid().y / slices;
  const int slice = block_in_grid().y % slices;
  const int left = min(column * grid.tile.width, input.width);
  const int right = min(left + grid.tile.width, input.width);
  const int top = row * grid.tile.height + slice * grid.tile.height / slices;
  const int bottom = min(row * grid.tile.height + (slice + 1) * grid.tile.height / slices, input.height);
  const int first_chunk = left / chunk_size;
  const int per_row = divide_up(right, int{chunk_size}) - first_chunk;
  const int runs = divide_up(max(bottom - top, 0), batch);
  for (int index = thread; index < per_row * runs; index += threads) {
    const int x = (first_chunk + index % per_row) * chunk_size;
    const int y = top + index / per_row * batch;
    std::array<Words<4 * channels>, batch> chunks;
#pragma unroll
    for (int i = 0; i < batch; ++i)
      chunks[i] = load_words<4 * channels>(input.row(min(y + i, bottom - 1)) + x * channels);
#pragma unroll
    for (int i = 0; i < batch; ++i) {
      count_levels<channels>(chunks[i], left - x, y + i < bottom ? right - x : 0,
                             [&](std::uint32_t level) { return &counts[level]; });
    }
  }
  __syncthreads();
  if (counts[thread] > 0)
    atomicAdd(&tile_counts[(row * grid.tiles + column) * grey_levels + thread], counts[thread]);
}

struct Sums {
  std::uint32_t up_to_own;
  std::uint32_t all;
};

// A prefix sum and a total over the block. Every thread of the block must call it with its own value.
__device__ Sums add_together(std::uint32_t value) {
  __shared__ std::uint32_t warp_totals[warps];
  const int lane = thread_in_block().x % warp_size;
  const int warp = thread_in_block().x / warp_size;
  value = sum_up_to_lane(value, lane);
  if (lane == warp_size - 1) warp_totals[warp] = value;
  __syncthreads();
  Sums sums{value, 0};
#pragma unroll
  for (int other = 0; other < warps; ++other) {
    if (other < warp) sums.up_to_own += warp_totals[other];
    sums.all += warp_totals[other];
  }
  __syncthreads();  // the next call overwrites the totals
  return sums;
}

// `packed` has a row for each pair of gaps, and in it a word for each level with a byte for each corner.
__global__ void __launch_bounds__(threads)
    table_kernel(ClaheGrid grid, Pixels input, std::uint32_t* tile_counts, MutablePixels packed,
                 View<std::uint32_t> histograms) {
  __shared__ std::uint32_t counts[grey_levels];
  const int level = thread_in_block().x;
  const int column = block_in_grid().x;
  const int row = block_in_grid().y;
  const int tile = row * grid.tiles + column;
  let_next_kernel_begin();
  counts[level] = 0;
  __syncthreads();
  for_each_mirrored(grid, input, column, row, level, threads,
                    [&](int mirrored) { atomicAdd(&counts[mirrored], 1); });
  __syncthreads();

  wait_for_last_kernel();
  const std::uint32_t own = tile_counts[tile * grey_levels + level];
  tile_counts[tile * grey_levels + level] = 0;
  if (own > 0) atomicAdd(&histograms(level, 0, clahe_before), own);
  const std::uint32_t count = own + counts[level];
  const std::uint32_t excess = add_together(count - min(count, grid.limit)).all;
  const std::uint8_t becomes =
      tile_level(grid, add_together(clipped_count(grid, level, count, excess)).up_to_own);
  // A tile lies on side 1 of the gap before it and on side 0 of the next. An outermost gap has it on both.
  const auto for_each_side = [&](int index, const auto& use) {
    use(index, 1);
    use(index + 1, 0);
    if (index == 0) use(0, 0);
    if (index == grid.tiles - 1) use(grid.tiles, 1);
  };
  for_each_side(row, [&](int down, int lower) {
    for_each_side(column, [&](int across, int right) {
      packed(level, down * (grid.tiles + 1) + across, 2 * lower + right) = becomes;
    });
  });
}

template <int channels>
void queue_clahe(const Run& run) {
  const ClaheGrid grid = clahe_grid(run.parameters.as<EqualizeParameters>(), run.input.shape().size());
  const Pixels input = run.input.pixels();
  const auto histograms = run.outputs[1].view<std::uint32_t>();
  std::uint32_t* counts = kept_zeros(run, grey_levels * grid.tiles * grid.tiles);
  const Buffer packed = run.scratch.take({grey_levels, (grid.tiles + 1) * (grid.tiles + 1), 4});

  const int slices =
      std::min(divide_up(grid.tile.width * grid.tile.height, pixels_per_slice), grid.tile.height);
  const Size tiles{grid.tiles, grid.tiles};
  const Size sliced{grid.tiles, grid.tiles * slices};
  const double tile_width = grid.tile.width;
  launch(count_kernel<channels>,
         {"count_kernel", sliced, {threads, 1}, 0, {tile_width, 1.0 * grid.tile.height / slices, sliced}},
         grid, slices, input, counts, histograms);
  launch_early(table_kernel,
               {"table_kernel", tiles, {threads, 1}, 0, {tile_width, 1.0 * grid.tile.height, tiles}}, grid,
               input, counts, packed.mutable_pixels(), histograms);
  queue_clahe_blend(grid, array_in<const std::uint32_t>(packed), input, run.outputs[0].mutable_pixels(),
                    histograms);
}

}  // namespace tuned_clahe

void clahe_tuned(const Run& run) {
  using namespace tuned_clahe;
  (run.input.shape().channels == 1 ? queue_clahe<1> : queue_clahe<3>)(run);
}

}  // namespace ks::gpu
