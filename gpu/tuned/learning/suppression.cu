// The peaks of a detector's scores go to a list in any order. One block then takes the best of them again and
// again, and strikes out those that it suppresses, so the order does not matter.
#include "core/learning/suppression.h"

#include "gpu/runtime/grid.cuh"
#include "gpu/tuned/learning/levels.cuh"
#include "gpu/tuned/stages.h"

namespace ks::gpu {
namespace tuned_suppression {

constexpr Size block{32, 8};
constexpr int threads = 512;
// A low threshold on a large picture takes seconds in all, and a display's watchdog ends one launch that
// long.
constexpr int rows_per_launch = max_detections / 8;

// A rank rises with the score, and of equal scores it is higher for the earlier window. 0 is no peak.
using Rank = unsigned long long;  // the type that CUDA's 64-bit shuffles take

struct Peaks {
  int* count;
  int* ends;  // of each thread's peaks, which close up as they are struck out
  Rank* ranks;
  Box* boxes;
};

struct Geometry {
  const Level* levels;
  int count;
  int cell;
  Size window;
  Size object;
  Size picture;
};

__global__ void peaks_kernel(Geometry pyramid, View<const float> scores, float threshold, Peaks peaks) {
  const auto [x, y] = thread_position();
  if (!scores.contains(x, y) || scores(x, y) < threshold || !is_peak(scores, x, y)) return;
  const Level& level = level_of_row(pyramid.levels, pyramid.count, y);
  const std::uint32_t bits = __float_as_uint(scores(x, y) + 0.0F);  // the sum turns -0 into 0
  const std::uint32_t rising = bits >> 31 != 0 ? ~bits : bits | 0x80000000;
  const int slot = atomicAdd(peaks.count, 1);
  peaks.ranks[slot] = Rank{rising} << 32 | ~static_cast<std::uint32_t>(y * scores.width + x);
  peaks.boxes[slot] = object_box(level.sampling.moved(x * pyramid.cell, (y - level.first_row) * pyramid.cell),
                                 pyramid.window, pyramid.object, pyramid.picture);
}

// The highest of all threads' ranks. All threads must call it.
__device__ Rank highest_in_block(Rank rank) {
  __shared__ std::array<Rank, threads / warp_size> of_warps;
#pragma unroll
  for (int distance = warp_size / 2; distance > 0; distance /= 2)
    rank = max(rank, __shfl_xor_sync(whole_warp, rank, distance));
  if (thread_rank() % warp_size == 0) of_warps[thread_rank() / warp_size] = rank;
  __syncthreads();
  for (const Rank each : of_warps) rank = max(rank, each);
  return rank;
}

__global__ void __launch_bounds__(threads)
    suppress_kernel(Peaks peaks, int first_row, View<const float> scores, View<float> boxes,
                    View<int> windows) {
  __shared__ int4 chosen;
  const int first = thread_rank();
  const auto last_kept = [&](int column) {
    return first_row > 0 ? static_cast<int>(boxes(column, first_row - 1)) : 1;
  };
  Box kept{last_kept(0), last_kept(1), last_kept(2), last_kept(3)};
  if (kept.width == 0) return;
  int end = first_row > 0 ? peaks.ends[first] : *peaks.count;
  for (int row = first_row; row < first_row + rows_per_launch; ++row) {
    Rank best = 0;
    Box best_box;
    int place = first;
    for (int i = first; i < end; i += threads) {
      const Box box = peaks.boxes[i];
      if (row > 0 && suppresses(kept, box)) continue;
      const Rank rank = peaks.ranks[i];
      if (place != i) {
        peaks.ranks[place] = rank;
        peaks.boxes[place] = box;
      }
      if (rank > best) best_box = box;
      best = max(best, rank);
      place += threads;
    }
    end = place;
    const Rank highest = highest_in_block(best);
    if (highest == 0) return;
    if (best == highest) {
      const auto window = static_cast<int>(~static_cast<std::uint32_t>(best));
      chosen = make_int4(best_box.x, best_box.y, best_box.width, best_box.height);
      const int x = window % scores.width;
      const int y = window / scores.width;
      windows(row, 0) = x;
      windows(row, 1) = y;
      *reinterpret_cast<float4*>(boxes.row(row)) =
          make_float4(static_cast<float>(best_box.x), static_cast<float>(best_box.y),
                      static_cast<float>(best_box.width), static_cast<float>(best_box.height));
      boxes(4, row) = scores(x, y);
    }
    __syncthreads();
    kept = {chosen.x, chosen.y, chosen.z, chosen.w};
  }
  peaks.ends[first] = end;
}

}  // namespace tuned_suppression

void queue_suppression(const Pyramid& pyramid, const Level* levels, float threshold,
                       std::span<const Buffer> outputs, BufferPool& scratch) {
  using namespace tuned_suppression;
  // No two peaks are neighbours.
  std::size_t most = 0;
  for (const Level& level : pyramid.levels)
    most += static_cast<std::size_t>(divide_up(level.windows.width, 2)) * divide_up(level.windows.height, 2);
  const Buffer count = take_array<int>(scratch, 1 + threads);
  const Buffer ranks = take_array<Rank>(scratch, most);
  const Buffer boxes = take_array<Box>(scratch, most);
  const Peaks peaks{array_in<int>(count), array_in<int>(count) + 1, array_in<Rank>(ranks),
                    array_in<Box>(boxes)};
  queue_clear(count);
  const auto scores = outputs[Detections::scores_output].view<const float>();
  const Geometry geometry{levels,
                          static_cast<int>(pyramid.levels.size()),
                          pyramid.layout.cell,
                          pyramid.layout.pixels(),
                          pyramid.object,
                          pyramid.picture};
  launch(peaks_kernel,
         {"peaks_kernel",
          {blocks_for(scores.width, block.width), blocks_for(scores.height, block.height)},
          block},
         geometry, scores, threshold, peaks);
  for (int row = 0; row < max_detections; row += rows_per_launch)
    launch(suppress_kernel, {"suppress_kernel", {1, 1}, {threads, 1}}, peaks, row, scores,
           outputs[Detections::boxes_output].view<float>(), outputs[Detections::windows_output].view<int>());
}

}  // namespace ks::gpu
