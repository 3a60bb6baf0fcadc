#include <cub/block/block_scan.cuh>
#include <cub/device/device_histogram.cuh>

#include "core/operations/equalize.h"
#include "gpu/runtime/chunks.cuh"
#include "peers/gpu_peers.h"

namespace ks::peers {
namespace {

using namespace gpu;

constexpr int chunks_per_thread = 4;

// Applies the table with loads as wide as our own pass's, and makes the table in the same launch, so that CUB
// is not held back.
__global__ void map_kernel(Pixels input, ChunkGrid grid, const std::uint32_t* counts, MutablePixels output) {
  using Scan = cub::BlockScan<std::uint32_t, grey_levels>;
  __shared__ Scan::TempStorage scan_storage;
  __shared__ std::uint32_t darkest;
  __shared__ std::uint8_t table[grey_levels];
  const int level = thread_rank();
  const auto corner = [&](int i) {
    return grid.corner(min(block_corner().x * chunks_per_thread + i * grey_levels + level, grid.count - 1));
  };
  std::array<Words<4>, chunks_per_thread> chunks;
#pragma unroll
  for (int i = 0; i < chunks_per_thread; ++i) chunks[i] = load_words<4>(input.row(corner(i).y) + corner(i).x);

  const std::uint32_t count = counts[level];
  std::uint32_t up_to_level = 0;
  Scan(scan_storage).InclusiveSum(count, up_to_level);
  if (count > 0 && count == up_to_level) darkest = count;
  __syncthreads();
  table[level] = equalized_level(level, pixel_count(input), up_to_level, darkest);
  __syncthreads();

#pragma unroll
  for (int i = 0; i < chunks_per_thread; ++i) {
    Words<4> mapped{};
#pragma unroll
    for (int byte = 0; byte < chunk_size; ++byte)
      mapped[byte / 4] += std::uint32_t{table[byte_of(chunks[i], byte)]} << (8 * (byte % 4));
    store_words<4>(output.row(corner(i).y) + corner(i).x, mapped);
  }
}

}  // namespace

void cub_equalize(const Run& run) {
  const Pixels input = run.input.pixels();
  std::uint32_t* counts = level_rows(run.outputs[1]).counts;
  std::size_t bytes = 0;
  const auto histogram = [&](void* scratch) {
    // Rows without padding are one run of samples, which is CUB's fastest case.
    const bool packed = input.pitch == input.width;
    const int width = packed ? input.width * input.height : input.width;
    check(cub::DeviceHistogram::HistogramEven(scratch, bytes, input.data, counts, grey_levels + 1, 0,
                                              grey_levels, width, packed ? 1 : input.height,
                                              packed ? width : input.pitch, cudaStreamPerThread),
          "counting with CUB");
  };
  histogram(nullptr);
  const Buffer scratch = take_array<std::byte>(run.scratch, bytes);
  histogram(scratch.row(0));
  const ChunkGrid grid(input.width, input.height);
  map_kernel<<<blocks_for(grid.count, grey_levels * chunks_per_thread), grey_levels>>>(
      input, grid, counts, run.outputs[0].mutable_pixels());
  check_launch();
}

}  // namespace ks::peers
