// Three kernels: slices of tiles are counted in shared memory, a block for each tile makes its table, and the
// pixels blend. The four tables around a gap are packed into one of words, so that a pixel needs one look-up.
#include "core/operations/clahe.h"
#include "gpu/kernels.h"
#include "gpu/runtime/chunks.cuh"

namespace ks::gpu {
namespace tuned_clahe {

constexpr int threads = grey_levels;  // so that thread i can look after level i
constexpr int warps = threads / warp_size;
constexpr int pixels_per_slice = 64 * threads;
constexpr int strip_rows = 4;

// Block (column, row * slices + slice) counts the picture's own pixels in that slice of the tile.
template <int channels>
__global__ void __launch_bounds__(threads)
    count_kernel(ClaheGrid grid, int slices, Pixels input, View<std::uint32_t> tile_counts) {
  __shared__ std::uint32_t counts[grey_levels];
  const int thread = thread_in_block().x;
  counts[thread] = 0;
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
  for (int index = thread; index < per_row * (bottom - top); index += threads) {
    const int x = (first_chunk + index % per_row) * chunk_size;
    const auto chunk = load_words<4 * channels>(input.row(top + index / per_row) + x * channels);
#pragma unroll
    for (int pixel = 0; pixel < chunk_size; ++pixel) {
      if (x + pixel >= left && x + pixel < right) atomicAdd(&counts[grey_in<channels>(chunk, pixel)], 1);
    }
  }
  __syncthreads();
  if (counts[thread] > 0) atomicAdd(&tile_counts(thread, row * grid.tiles + column), counts[thread]);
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
    table_kernel(ClaheGrid grid, Pixels input, View<const std::uint32_t> tile_counts, MutablePixels packed,
                 View<std::uint32_t> histograms) {
  __shared__ std::uint32_t counts[grey_levels];
  const int level = thread_in_block().x;
  const int column = block_in_grid().x;
  const int row = block_in_grid().y;
  const int tile = row * grid.tiles + column;
  const std::uint32_t own = tile_counts(level, tile);
  if (own > 0) atomicAdd(&histograms(level, 0, clahe_before), own);
  counts[level] = own;
  __syncthreads();
  for_each_mirrored(grid, input, column, row, level, threads,
                    [&](int mirrored) { atomicAdd(&counts[mirrored], 1); });
  __syncthreads();

  const std::uint32_t count = counts[level];
  const std::uint32_t excess = add_together(count - min(count, grid.limit)).all;
  const std::uint8_t becomes =
      tile_level(grid, add_together(clipped_count(grid, level, count, excess)).up_to_own);
  for (int down = row; down <= row + 1; ++down) {
    for (int across = column; across <= column + 1; ++across) {
      for (int corner = 0; corner < 4; ++corner) {
        if (grid.tile_at(across, down, corner) == tile)
          packed(level, down * (grid.tiles + 1) + across, corner) = becomes;
      }
    }
  }
}

template <int channels>
__device__ void blend_chunk(const ClaheGrid& grid, View<const std::uint32_t> packed, Pixels input,
                            MutablePixels output, int x, int y, std::uint32_t* counts) {
  const auto chunk = load_words<4 * channels>(input.row(y) + x * channels);
  const TileGap down = grid.down(y);
  const std::uint32_t* tables = packed.row(down.gap * (grid.tiles + 1));
  Words<4 * channels> blended{};
#pragma unroll
  for (int pixel = 0; pixel < chunk_size; ++pixel) {
    // The padding is blended too, and so needs a table.
    const TileGap across = grid.across(min(x + pixel, input.width - 1));
    const int before = static_cast<int>(grey_in<channels>(chunk, pixel));
    const std::uint32_t corners = __ldg(tables + across.gap * static_cast<int>(packed.pitch) + before);
    const int after = __float2int_rn(blend_tables(
        across.share, down.share, [&](int corner) { return biased_float(corners, corner) - 0x1p23F; }));
    if (x + pixel < input.width) atomicAdd(&counts[after], 1);
#pragma unroll
    for (int byte = pixel * channels; byte < (pixel + 1) * channels; ++byte) {
      const int value =
          channels == 1 ? after : with_gain(static_cast<int>(byte_of(chunk, byte)), after - before);
      blended[byte / 4] += static_cast<std::uint32_t>(value) << (8 * (byte % 4));
    }
  }
  store_words<4 * channels>(output.row(y) + x * channels, blended);
}

template <int channels>
__global__ void __launch_bounds__(threads)
    blend_kernel(ClaheGrid grid, ChunkGrid chunks, View<const std::uint32_t> packed, Pixels input,
                 MutablePixels output, View<std::uint32_t> histograms) {
  __shared__ std::uint32_t counts[grey_levels];
  const int thread = thread_in_block().x;
  counts[thread] = 0;
  __syncthreads();
  if (thread_position().x < chunks.count) {
    const auto [x, top] = chunks.corner(thread_position().x);
    for (int y = top; y < min(top + strip_rows, input.height); ++y)
      blend_chunk<channels>(grid, packed, input, output, x, y, counts);
  }
  __syncthreads();
  if (counts[thread] > 0) atomicAdd(&histograms(thread, 0, clahe_after), counts[thread]);
}

template <int channels>
void queue_clahe(const Run& run) {
  const ClaheGrid grid = clahe_grid(run.parameters.as<EqualizeParameters>(), run.input.shape().size());
  const Pixels input = run.input.pixels();
  const auto histograms = run.outputs[1].view<std::uint32_t>();
  const Buffer counts = run.scratch.take({grey_levels, grid.tiles * grid.tiles, 1, ValueType::u32});
  const Buffer packed = run.scratch.take({grey_levels, (grid.tiles + 1) * (grid.tiles + 1), 4});
  queue_clear(counts);
  queue_clear(run.outputs[1]);

  const int slices =
      std::min(divide_up(grid.tile.width * grid.tile.height, pixels_per_slice), grid.tile.height);
  const Size tiles{grid.tiles, grid.tiles};
  const Size sliced{grid.tiles, grid.tiles * slices};
  const double tile_width = grid.tile.width;
  launch(count_kernel<channels>,
         {"count_kernel", sliced, {threads, 1}, 0, {tile_width, 1.0 * grid.tile.height / slices, sliced}},
         grid, slices, input, counts.view<std::uint32_t>());
  launch(table_kernel, {"table_kernel", tiles, {threads, 1}, 0, {tile_width, 1.0 * grid.tile.height, tiles}},
         grid, input, counts.view<const std::uint32_t>(), packed.mutable_pixels(), histograms);
  const ChunkGrid chunks(input.width, input.height, strip_rows);
  launch(blend_kernel<channels>, chunks.launch("blend_kernel", threads, threads), grid, chunks,
         packed.view<const std::uint32_t>(), input, run.outputs[0].mutable_pixels(), histograms);
}

}  // namespace tuned_clahe

void clahe_tuned(const Run& run) {
  using namespace tuned_clahe;
  (run.input.shape().channels == 1 ? queue_clahe<1> : queue_clahe<3>)(run);
}

}  // namespace ks::gpu
