// One launch a frame, and one block a point. The template and the region lie in shared memory, eight
// lanes share each candidate, and dot-product instructions take four pixels at a time.
#include "gpu/classic_tracker.h"
#include "gpu/kernels.h"
#include "gpu/runtime/chunks.cuh"

namespace ks::gpu {
namespace tuned_track {

constexpr int threads = 1024;
constexpr int warps = threads / warp_size;
constexpr int lanes_per_candidate = 8;

// The templates as they are correlated: 16-bit values, in rows padded with zeros to whole groups of four.
struct Patterns {
  int groups_per_row;
  int groups;        // in one template
  int region_words;  // in one row of the region; odd, so that rows start in different banks
  uint2* values = nullptr;
  classic::Moments* moments = nullptr;

  explicit Patterns(const TrackParameters& track)
      : groups_per_row(divide_up(classic::template_side(track), 4)),
        groups(groups_per_row * classic::template_side(track)),
        region_words(((track.max_move - 1) / 4 + groups_per_row + 1) | 1) {}

  __device__ uint2* of(std::ptrdiff_t point) const { return values + point * groups; }
};

template <int lanes, class T>
__device__ T sum_of_lanes(T value) {
#pragma unroll
  for (int distance = 1; distance < lanes; distance *= 2)
    value += __shfl_xor_sync(whole_warp, value, distance);
  return value;
}

struct Best {
  double score;
  int candidate;

  __device__ void consider(Best other) {
    if (other.score > score || (other.score == score && other.candidate < candidate)) *this = other;
  }

  __device__ void share_in_warp(int first_distance) {
    for (int distance = first_distance; distance < warp_size; distance *= 2) {
      consider(
          {__shfl_xor_sync(whole_warp, score, distance), __shfl_xor_sync(whole_warp, candidate, distance)});
    }
  }
};

// The whole block blends its point's template with the patch at `position`.
__device__ void update_template(const ClassicState& state, const Patterns& patterns, Pixels frame,
                                classic::Position position, double kept) {
  __shared__ std::int64_t warp_sums[warps];
  __shared__ std::int64_t warp_squares[warps];
  const int thread = thread_in_block().x;
  const int point = block_in_grid().x;
  const int side = classic::template_side(state.track);
  auto* padded = reinterpret_cast<std::uint16_t*>(patterns.of(point));
  classic::Moments moments;
  for (int i = thread; i < side * side; i += threads) {
    classic::TemplateValue& value = state.template_of(point)[i];
    value = classic::blended(state.track, frame, position, i % side, i / side, value, kept);
    padded[i / side * 4 * patterns.groups_per_row + i % side] = classic::correlated(value);
    moments.add(classic::correlated(value));
  }
  moments = {sum_of_lanes<warp_size>(moments.sum), sum_of_lanes<warp_size>(moments.squares)};
  if (thread % warp_size == 0) {
    warp_sums[thread / warp_size] = moments.sum;
    warp_squares[thread / warp_size] = moments.squares;
  }
  __syncthreads();
  if (thread >= warp_size) return;
  moments = {sum_of_lanes<warp_size>(warp_sums[thread]), sum_of_lanes<warp_size>(warp_squares[thread])};
  if (thread == 0) patterns.moments[point] = moments;
}

__device__ void load_region(const TrackParameters& track, const Patterns& patterns, Pixels frame,
                            const classic::Follower& follower, std::uint32_t* region) {
  const classic::Position corner = classic::region_corner(track, follower.position);
  for (int i = thread_in_block().x; i < classic::region_side(track) * patterns.region_words; i += threads) {
    const int x = corner.x + 4 * (i % patterns.region_words);
    const int y = corner.y + i / patterns.region_words;
    std::uint32_t word = 0;
#pragma unroll
    for (int byte = 0; byte < 4; ++byte) {
      word |= static_cast<std::uint32_t>(classic::searched_pixel(track, frame, follower.anchor, x + byte, y))
              << (8 * byte);
    }
    region[i] = word;
  }
}

__device__ double score_candidate(const TrackParameters& track, const Patterns& patterns,
                                  const uint2* pattern, classic::Moments moments, const std::uint32_t* region,
                                  int candidate) {
  const int side = classic::template_side(track);
  const int left = candidate / track.max_move;
  const int top = candidate % track.max_move;
  const int last_group = patterns.groups_per_row - 1;
  std::int64_t products = 0;
  std::uint32_t sum = 0;
  std::uint32_t squares = 0;
  for (int row = thread_in_block().x % lanes_per_candidate; row < side; row += lanes_per_candidate) {
    const int first_word = (top + row) * patterns.region_words + left / 4;
    const int first_group = row * patterns.groups_per_row;
    std::uint32_t word = region[first_word];
    std::uint32_t row_products = 0;
    const auto add_group = [&](int group, std::uint32_t mask) {
      const std::uint32_t next = region[first_word + group + 1];
      const std::uint32_t seen = __funnelshift_r(word, next, 8 * (left % 4)) & mask;
      const uint2 expected = pattern[first_group + group];
      row_products = __dp2a_hi(expected.y, seen, __dp2a_lo(expected.x, seen, row_products));
      sum = __dp4a(seen, 0x01010101U, sum);
      squares = __dp4a(seen, seen, squares);
      word = next;
    };
#pragma unroll 4
    for (int group = 0; group < last_group; ++group) add_group(group, ~0U);
    add_group(last_group, first_bytes(side - 4 * last_group));
    products += row_products;
  }
  const classic::Moments window{sum_of_lanes<lanes_per_candidate>(sum),
                                sum_of_lanes<lanes_per_candidate>(squares)};
  return classic::correlation(classic::template_area(track), moments, window,
                              sum_of_lanes<lanes_per_candidate>(products));
}

__global__ void __launch_bounds__(threads) start_kernel(ClassicState state, Patterns patterns, Pixels frame) {
  update_template(state, patterns, frame, state.followers[block_in_grid().x].position, 0);
}

__global__ void __launch_bounds__(threads)
    step_kernel(ClassicState state, Patterns patterns, Pixels frame, bool update) {
  __shared__ Best warp_best[warps];
  auto* pattern = dynamic_shared<uint2>();
  auto* region = reinterpret_cast<std::uint32_t*>(pattern + patterns.groups);
  const int thread = thread_in_block().x;
  const int point = block_in_grid().x;
  classic::Follower follower = state.followers[point];
  const classic::Moments moments = patterns.moments[point];
  for (int i = thread; i < patterns.groups; i += threads) pattern[i] = patterns.of(point)[i];
  load_region(state.track, patterns, frame, follower, region);
  __syncthreads();

  // A warp's lanes go round together, so that they can shuffle: spare ones repeat the last candidate.
  const int count = classic::candidate_count(state.track);
  constexpr int per_warp = warp_size / lanes_per_candidate;
  Best best{-2, 0};
  for (int first = thread / warp_size * per_warp; first < count; first += warps * per_warp) {
    const int candidate = min(first + thread % warp_size / lanes_per_candidate, count - 1);
    best.consider({score_candidate(state.track, patterns, pattern, moments, region, candidate), candidate});
  }
  best.share_in_warp(lanes_per_candidate);
  if (thread % warp_size == 0) warp_best[thread / warp_size] = best;
  __syncthreads();
  if (!update && thread >= warp_size) return;

  best = warp_best[thread % warp_size];
  best.share_in_warp(1);
  classic::move_to(state.track, follower, best.candidate, best.score);
  if (update) follower.anchor = follower.position;
  if (thread == 0) state.followers[point] = follower;
  if (update) update_template(state, patterns, frame, follower.position, state.track.alpha);
}

class TunedTracker final : public ClassicTracker {
 public:
  explicit TunedTracker(const Parameters& parameters)
      : ClassicTracker(parameters), patterns_(parameters.as<TrackParameters>()) {
    check(cudaFuncSetAttribute(step_kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, turing_shared_bytes),
          "reserving shared memory");
  }

 private:
  void queue_start(const ClassicState& state, Pixels frame, BufferPool& pool) override {
    values_ = take_array<uint2>(pool, static_cast<std::size_t>(state.count) * patterns_.groups);
    moments_ = take_array<classic::Moments>(pool, state.count);
    patterns_.values = array_in<uint2>(values_);
    patterns_.moments = array_in<classic::Moments>(moments_);
    queue_clear(values_);
    launch(start_kernel, {"start_kernel", {state.count, 1}, {threads, 1}}, state, patterns_, frame);
  }

  void queue_step(const ClassicState& state, Pixels frame, bool update_templates) override {
    const std::size_t shared_bytes = sizeof(uint2) * patterns_.groups + sizeof(std::uint32_t) *
                                                                            patterns_.region_words *
                                                                            classic::region_side(state.track);
    launch(step_kernel, {"step_kernel", {state.count, 1}, {threads, 1}, static_cast<int>(shared_bytes)},
           state, patterns_, frame, update_templates);
  }

  Patterns patterns_;
  Buffer values_;
  Buffer moments_;
};

}  // namespace tuned_track

std::unique_ptr<Tracker> track_tuned(const Parameters& parameters, int /*threads*/) {
  using namespace tuned_track;
  return std::make_unique<TunedTracker>(parameters);
}

}  // namespace ks::gpu
