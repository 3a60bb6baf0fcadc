// The robust tracker: one launch for each stage, with a block for each part of each point.
#include "core/operations/robust/start.h"
#include "core/operations/track.h"
#include "gpu/kernels.h"
#include "gpu/runtime/grid.cuh"

namespace ks::gpu {
namespace tuned_robust_track {

constexpr int threads = 256;
static_assert(robust::patch_side == warp_size);
static_assert(sizeof(robust::Scratch) <= turing_shared_bytes);

// The Team of robust/team.h.
struct Block {
  template <class Work>
  __device__ void each(int count, const Work& work) const {
    __syncthreads();
#pragma unroll 4
    for (int first = 0; first < count; first += threads) {
      if (first + thread_in_block().x < count) work(first + thread_in_block().x);
    }
    __syncthreads();
  }

  template <class Work>
  __device__ void grid(int width, int height, const Work& work) const {
    each(width * height, [&](int i) { work(i % width, i / width); });
  }

  __device__ void sample(Pixels frame, const robust::Pose& pose, robust::Patch& patch) const {
    fill(patch, [&](int i) { return robust::sample_at(frame, pose.place(robust::offset_of(i))); });
  }

  __device__ void score(const robust::SearchInput& input, robust::Patch& scores) const {
    fill(scores, [&](int i) { return robust::candidate_score(input, i); });
  }

  // A warp for each product, and a lane for each column.
  template <class Pair>
  __device__ void dots(int count, const Pair& pair, float* sums) const {
    each(count * warp_size, [&](int i) {
      const robust::PatchPair patches = pair(i / warp_size);
      float sum = robust::column_product(*patches.first, *patches.second, i % warp_size);
      for (int half = warp_size / 2; half > 0; half /= 2) sum += __shfl_down_sync(whole_warp, sum, half);
      if (i % warp_size == 0) sums[i / warp_size] = sum;
    });
  }

 private:
  // Storing only at the end lets a thread's loads overlap.
  template <class Value>
  __device__ static void fill(robust::Patch& patch, const Value& value) {
    constexpr int share = robust::patch_area / threads;
    std::array<float, share> values;
    __syncthreads();
#pragma unroll
    for (int i = 0; i < share; ++i) values[i] = value(i * threads + thread_in_block().x);
#pragma unroll
    for (int i = 0; i < share; ++i) patch[i * threads + thread_in_block().x] = values[i];
    __syncthreads();
  }
};

template <robust::Stage<Block> stage>
__global__ void __launch_bounds__(threads, 2) stage_kernel(robust::State state, robust::Frames frames) {
  stage(Block{}, *dynamic_shared<robust::Scratch>(), state, frames, {block_in_grid().x, block_in_grid().y});
}

__global__ void reduce_kernel(Pixels frame, int factor, MutablePixels small) {
  const auto [x, y] = thread_position();
  if (small.contains(x, y)) small(x, y) = robust::reduced_pixel(frame, factor, x, y);
}

class RobustTracker final : public Tracker {
 public:
  explicit RobustTracker(double scale) : scale_(scale) {}

  void start(const Buffer& frame, const Contours& contours) override {
    course_ = {contours, scale_, frame.shape().size()};
    const std::vector<robust::Follower> followers = course_.followers();
    count_ = followers.size();
    arrays_.clear();
    if (count_ == 0) return;
    state_ = {.neighbourhoods = uploaded(course_.neighbourhoods()),
              .followers = uploaded(followers),
              .memories = take<robust::Memories>(),
              .sightings = take<robust::Sighting>(),
              .steps = take<robust::Shift>(),
              .skips = take<robust::Shift>(),
              .corrections = take<robust::Shift>()};
    if (course_.scale().reduction > 1) {
      for (Buffer& small : reduced_) small = pool_.take(course_.scale().reduced(frame.shape().size()));
    }
    queue<robust::begin<Block>>("stage_kernel<begin>", course_.advance(reduced(frame)));
  }

  void step(const Buffer& frame) override {
    if (count_ == 0) return;
    const robust::Frames frames = course_.advance(reduced(frame));
    queue<robust::measure_step<Block>>("stage_kernel<measure_step>", frames, robust::part_count);
    queue<robust::measure_drift<Block>>("stage_kernel<measure_drift>", frames);
    queue<robust::settle<Block>>("stage_kernel<settle>", frames);
  }

  std::vector<TrackedPoint> points() override {
    std::vector<robust::Follower> followers(count_);
    copy_to_host(state_.followers, followers.data(), std::span(followers).size_bytes());
    return course_.report(followers);
  }

 private:
  Buffer reduced(const Buffer& frame) {
    if (course_.scale().reduction == 1) return frame;
    const Buffer& small = reduced_[course_.frames_seen() % robust::kept_frames];
    const Size grid{blocks_for(small.shape().width, warp_size), blocks_for(small.shape().height, 8)};
    launch(reduce_kernel, {"reduce_kernel", grid, {warp_size, 8}}, frame.pixels(), course_.scale().reduction,
           small.mutable_pixels());
    return small;
  }

  template <class T>
  T* take() {
    return array_in<T>(arrays_.emplace_back(take_array<T>(pool_, count_)));
  }

  template <class T>
  T* uploaded(const std::vector<T>& values) {
    T* array = take<T>();
    copy_to_device(values.data(), array, std::span(values).size_bytes());
    return array;
  }

  template <robust::Stage<Block> stage>
  void queue(const char* name, const robust::Frames& frames, int parts = 1) {
    constexpr int shared_bytes = sizeof(robust::Scratch);
    load_kernel(reinterpret_cast<const void*>(stage_kernel<stage>));  // or the next call does, untimed
    check(
        cudaFuncSetAttribute(stage_kernel<stage>, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes),
        "reserving shared memory");
    launch(stage_kernel<stage>, {name, {static_cast<int>(count_), parts}, {threads, 1}, shared_bytes}, state_,
           frames);
  }

  double scale_;
  BufferPool pool_ = device_pool();
  robust::Course course_;
  std::array<Buffer, robust::kept_frames> reduced_;
  std::vector<Buffer> arrays_;
  robust::State state_;
  std::size_t count_ = 0;
};

}  // namespace tuned_robust_track

std::unique_ptr<Tracker> robust_track_tuned(const Parameters& parameters, int /*threads*/) {
  using namespace tuned_robust_track;
  return std::make_unique<RobustTracker>(parameters.as<TrackParameters>().scale);
}

}  // namespace ks::gpu
