// Two kernels: one counts, and in the other each block works out the table for itself and applies it.
#include "core/operations/equalize.h"
#include "gpu/kernels.h"
#include "gpu/runtime/chunks.cuh"
#include "gpu/tuned/stages.h"

namespace ks::gpu {
namespace tuned_equalize {

constexpr int count_threads = 1024;
constexpr int map_threads = grey_levels;

// A thread loads about 64 bytes at once. One that maps RGB takes more, as each block must work out the table.
template <int channels>
constexpr int counted_chunks = channels == 1 ? 4 : 1;
template <int channels>
constexpr int mapped_chunks = channels == 1 ? 4 : 2;

// The counts in global memory.
struct Tally {
  // Every block goes for the same counts at once. Lying apart, their sectors are served side by side.
  struct alignas(256) Sector {
    std::array<std::uint32_t, 8> counts;
  };
  std::array<Sector, grey_levels / 8> sectors;
  std::uint32_t readers;

  __device__ std::uint32_t& count(unsigned level) { return sectors[level / 8].counts[level % 8]; }
};

// The chunks count the rows' padding too, so that a chunk's place needs no division.
template <int channels>
__device__ std::size_t offset_of(int chunk) {
  return static_cast<std::size_t>(chunk) * chunk_size * channels;
}

template <int channels, int count>
using Batch = std::array<Words<4 * channels>, count>;

template <int channels, int count>
__device__ Batch<channels, count> load_batch(Pixels input, const ChunkGrid& grid, int first, int stride) {
  Batch<channels, count> batch;
#pragma unroll
  for (int i = 0; i < count; ++i)
    batch[i] =
        load_words<4 * channels>(input.data + offset_of<channels>(min(first + i * stride, grid.count - 1)));
  return batch;
}

// Each lane of a warp has counters in its own bank, so a flat picture costs no more than a photo.
template <int channels>
__global__ void __launch_bounds__(count_threads) count_kernel(Pixels input, ChunkGrid grid, Tally* tally) {
  __shared__ std::uint32_t counts[grey_levels][warp_size];
  const int thread = thread_in_block().x;
  const int lane = thread % warp_size;
  const int all_threads = static_cast<int>(gridDim.x) * count_threads;
  int first = thread_position().x;
  auto batch = load_batch<channels, counted_chunks<channels>>(input, grid, first, all_threads);
  const int step = all_threads % grid.per_row * chunk_size;
  int x = grid.corner(first).x;
  for (int level = thread / warp_size; level < grey_levels; level += count_threads / warp_size)
    counts[level][lane] = 0;
  __syncthreads();

  while (first < grid.count) {
    const auto current = batch;
    const int next = first + all_threads * counted_chunks<channels>;
    if (next < grid.count)
      batch = load_batch<channels, counted_chunks<channels>>(input, grid, next, all_threads);
#pragma unroll
    for (int i = 0; i < counted_chunks<channels>; ++i, first += all_threads) {
      count_levels<channels>(current[i], 0, first < grid.count ? input.width - x : 0,
                             [&](std::uint32_t level) { return &counts[level][lane]; });
      x += step;
      if (x >= grid.per_row * chunk_size) x -= grid.per_row * chunk_size;
    }
  }
  __syncthreads();

  if (thread >= grey_levels) return;
  std::uint32_t total = 0;
#pragma unroll
  for (int i = 0; i < warp_size; ++i) total += counts[thread][(lane + i) % warp_size];
  if (total > 0) atomicAdd(&tally->count(thread), total);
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
  const int first = block_corner().x * mapped_chunks<channels> + level;
  const auto batch = load_batch<channels, mapped_chunks<channels>>(input, grid, first, map_threads);

  const std::uint32_t count = tally->count(level);
  const std::uint32_t becomes = equalize_together(count, pixel_count(input));
  table[level] = static_cast<std::uint8_t>(becomes);
  __syncthreads();
  std::uint32_t earlier_readers = 0;
  if (level == 0) earlier_readers = atomicInc(&tally->readers, gridDim.x - 1);

#pragma unroll
  for (int i = 0; i < mapped_chunks<channels>; ++i) {
    const int chunk = first + i * map_threads;
    if (chunk < grid.count)
      store_words<4 * channels>(output.data + offset_of<channels>(chunk),
                                map_chunk<channels>(batch[i], table));
  }

  if (level == 0) is_last_reader = earlier_readers == gridDim.x - 1;
  __syncthreads();
  if (!is_last_reader) return;
  tally->count(level) = 0;
  levels.counts[level] = count;
  levels.table[level] = becomes;
}

template <int channels>
void queue_equalize(const Run& run) {
  static const int multiprocessors = device_attribute(cudaDevAttrMultiProcessorCount);
  const Pixels input = run.input.pixels();
  const ChunkGrid grid(static_cast<int>(input.pitch) / channels, input.height);
  auto* tally = reinterpret_cast<Tally*>(kept_zeros(run, sizeof(Tally) / sizeof(std::uint32_t)));
  Launch counting = grid.launch("count_kernel", count_threads, count_threads);
  counting.grid.width = std::min(counting.grid.width, multiprocessors);
  launch(count_kernel<channels>, counting, input, grid, tally);
  launch(map_kernel<channels>, grid.launch("map_kernel", map_threads, map_threads * mapped_chunks<channels>),
         input, grid, tally, level_rows(run.outputs[1]), run.outputs[0].mutable_pixels());
}

}  // namespace tuned_equalize

std::uint32_t* kept_zeros(const Run& run, int count) {
  auto& zeros = run.state<Buffer>();
  if (!zeros || zeros.shape().width < count) {
    BufferPool own = device_pool();  // the run's pool might tie up a picture-sized block
    const Buffer fresh = own.take({count, 1, 1, ValueType::u32});
    queue_clear(fresh);
    zeros = fresh;
  }
  return array_in<std::uint32_t>(zeros);
}

void equalize_tuned(const Run& run) {
  using namespace tuned_equalize;
  (run.input.shape().channels == 1 ? queue_equalize<1> : queue_equalize<3>)(run);
}

}  // namespace ks::gpu
