// Two kernels: one counts, and in the other each block works out the table for itself and applies it.
#include "core/operations/equalize.h"
#include "gpu/kernels.h"
#include "gpu/runtime/chunks.cuh"

namespace ks::gpu {
namespace tuned_equalize {

constexpr int count_threads = 1024;
constexpr int map_threads = grey_levels;

// A thread has about 64 bytes in flight: four chunks of grey, or one of RGB.
template <int channels>
constexpr int chunks_per_thread = channels == 1 ? 4 : 1;

// The counts in global memory. They are all zero between runs, which saves a launch to clear them.
struct Tally {
  std::array<std::uint32_t, grey_levels> counts;
  std::uint32_t readers;
};

template <int channels>
struct Batch {
  std::array<int2, chunks_per_thread<channels>> corners;
  std::array<Words<4 * channels>, chunks_per_thread<channels>> chunks;

  // A chunk past the last has a corner at the end of the row, and so no pixels.
  __device__ Batch(Pixels input, const ChunkGrid& grid, int first, int stride) {
#pragma unroll
    for (int i = 0; i < chunks_per_thread<channels>; ++i) {
      const int index = first + i * stride;
      corners[i] = grid.corner(min(index, grid.count - 1));
      chunks[i] = load_words<4 * channels>(input.row(corners[i].y) + corners[i].x * channels);
      if (index >= grid.count) corners[i].x = input.width;
    }
  }
};

// Each lane of a warp has counters in its own bank, so a flat picture costs no more than a photo.
template <int channels>
__global__ void __launch_bounds__(count_threads) count_kernel(Pixels input, ChunkGrid grid, Tally* tally) {
  __shared__ std::uint32_t counts[grey_levels][warp_size];
  const int thread = thread_in_block().x;
  const int lane = thread % warp_size;
  const int all_threads = static_cast<int>(gridDim.x) * count_threads;
  int first = thread_position().x;
  Batch<channels> batch(input, grid, first, all_threads);
  for (int level = thread / warp_size; level < grey_levels; level += count_threads / warp_size)
    counts[level][lane] = 0;
  __syncthreads();

  while (first < grid.count) {
    const Batch<channels> current = batch;
    first += all_threads * chunks_per_thread<channels>;
    if (first < grid.count) batch = Batch<channels>(input, grid, first, all_threads);
#pragma unroll
    for (int i = 0; i < chunks_per_thread<channels>; ++i) {
      const int pixels = input.width - current.corners[i].x;
#pragma unroll
      for (int pixel = 0; pixel < chunk_size; ++pixel) {
        atomicAdd(&counts[grey_in<channels>(current.chunks[i], pixel)][lane], pixel < pixels ? 1 : 0);
      }
    }
  }
  __syncthreads();

  if (thread >= grey_levels) return;
  std::uint32_t total = 0;
#pragma unroll
  for (int i = 0; i < warp_size; ++i) total += counts[thread][(lane + i) % warp_size];
  if (total > 0) atomicAdd(&tally->counts[thread], total);
}

// Thread i brings the count of level i, and gets what that level becomes.
__device__ std::uint32_t equalize_together(std::uint32_t count, std::uint32_t all) {
  constexpr int warps = map_threads / warp_size;
  __shared__ std::uint32_t warp_totals[warps];
  __shared__ std::uint32_t warp_darkest[warps];
  const int level = thread_in_block().x;
  const int lane = level % warp_size;
  const int warp = level / warp_size;

  std::uint32_t up_to_level = sum_up_to_lane(count, lane);
  const int first_lane = __ffs(static_cast<int>(__ballot_sync(whole_warp, count > 0))) - 1;
  if (lane == max(first_lane, 0)) warp_darkest[warp] = count;
  if (lane == warp_size - 1) warp_totals[warp] = up_to_level;
  __syncthreads();

  std::uint32_t darkest = 0;
#pragma unroll
  for (int other = 0; other < warps; ++other) {
    if (other < warp) up_to_level += warp_totals[other];
    if (darkest == 0) darkest = warp_darkest[other];
  }
  return equalized_level(level, all, up_to_level, darkest);
}

template <int channels>
__device__ Words<4 * channels> map_chunk(const Words<4 * channels>& chunk, const std::uint8_t* table) {
  Words<4 * channels> mapped{};
#pragma unroll
  for (int pixel = 0; pixel < chunk_size; ++pixel) {
    const int grey = static_cast<int>(grey_in<channels>(chunk, pixel));
    const int level = table[grey];
#pragma unroll
    for (int byte = pixel * channels; byte < (pixel + 1) * channels; ++byte) {
      const int value =
          channels == 1 ? level : min(max(static_cast<int>(byte_of(chunk, byte)) + level - grey, 0), 255);
      mapped[byte / 4] += static_cast<std::uint32_t>(value) << (8 * (byte % 4));
    }
  }
  return mapped;
}

template <int channels>
__global__ void __launch_bounds__(map_threads)
    map_kernel(Pixels input, ChunkGrid grid, Tally* tally, LevelRows levels, MutablePixels output) {
  __shared__ std::uint8_t table[grey_levels];
  __shared__ bool is_last_reader;
  const int level = thread_in_block().x;
  const Batch<channels> batch(input, grid, block_corner().x * chunks_per_thread<channels> + level,
                              map_threads);

  const std::uint32_t count = tally->counts[level];
  const std::uint32_t becomes = equalize_together(count, pixel_count(input));
  table[level] = static_cast<std::uint8_t>(becomes);
  __syncthreads();
  std::uint32_t earlier_readers = 0;
  if (level == 0) earlier_readers = atomicInc(&tally->readers, gridDim.x - 1);

#pragma unroll
  for (int i = 0; i < chunks_per_thread<channels>; ++i) {
    const auto [x, y] = batch.corners[i];
    if (x < input.width)
      store_words<4 * channels>(output.row(y) + x * channels, map_chunk<channels>(batch.chunks[i], table));
  }

  if (level == 0) is_last_reader = earlier_readers == gridDim.x - 1;
  __syncthreads();
  if (!is_last_reader) return;
  tally->counts[level] = 0;
  levels.counts[level] = count;
  levels.table[level] = becomes;
}

struct Kept {
  Buffer tally;
  int multiprocessors = device_attribute(cudaDevAttrMultiProcessorCount);
};

template <int channels>
void queue_equalize(const Run& run, const Kept& kept) {
  const Pixels input = run.input.pixels();
  const ChunkGrid grid(input.width, input.height);
  auto* tally = array_in<Tally>(kept.tally);
  Launch counting = grid.launch("count_kernel", count_threads, count_threads);
  counting.grid.width = std::min(counting.grid.width, kept.multiprocessors);
  launch(count_kernel<channels>, counting, input, grid, tally);
  launch(map_kernel<channels>,
         grid.launch("map_kernel", map_threads, map_threads * chunks_per_thread<channels>), input, grid,
         tally, level_rows(run.outputs[1]), run.outputs[0].mutable_pixels());
}

}  // namespace tuned_equalize

void equalize_tuned(const Run& run) {
  using namespace tuned_equalize;
  auto& kept = run.state<Kept>();
  if (!kept.tally) {
    BufferPool own = device_pool();  // the run's pool might tie up a picture-sized block
    kept.tally = take_array<Tally>(own, 1);
    queue_clear(kept.tally);
  }
  (run.input.shape().channels == 1 ? queue_equalize<1> : queue_equalize<3>)(run, kept);
}

}  // namespace ks::gpu
