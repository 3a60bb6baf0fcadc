// The robust tracker: one block for each point, and one launch for each stage.
#include "core/operations/robust/start.h"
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
__global__ void __launch_bounds__(threads) stage_kernel(robust::State state, Pixels frame) {
  stage(Block{}, *dynamic_shared<robust::Scratch>(), state, frame, block_in_grid().x);
}

class RobustTracker final : public Tracker {
 public:
  void start(const Buffer& frame, const Contours& contours) override {
    const std::vector<robust::Follower> followers = robust::followers_of(contours);
    count_ = followers.size();
    arrays_.clear();
    if (count_ == 0) return;
    state_ = {.neighbourhoods = uploaded(robust::neighbourhoods_of(contours)),
              .followers = uploaded(followers),
              .memories = take<robust::Memories>(),
              .steps = take<robust::Shift>(),
              .corrections = take<robust::Shift>()};
    queue<robust::begin<Block>>("stage_kernel<begin>", frame);
  }

  void step(const Buffer& frame) override {
    if (count_ == 0) return;
    queue<robust::measure_step<Block>>("stage_kernel<measure_step>", frame);
    queue<robust::measure_drift<Block>>("stage_kernel<measure_drift>", frame);
    queue<robust::settle<Block>>("stage_kernel<settle>", frame);
  }

  std::vector<TrackedPoint> points() override {
    std::vector<robust::Follower> followers(count_);
    copy_to_host(state_.followers, followers.data(), std::span(followers).size_bytes());
    return robust::report(followers);
  }

 private:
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
  void queue(const char* name, const Buffer& frame) {
    constexpr int shared_bytes = sizeof(robust::Scratch);
    check(
        cudaFuncSetAttribute(stage_kernel<stage>, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes),
        "reserving shared memory");
    launch(stage_kernel<stage>, {name, {static_cast<int>(count_), 1}, {threads, 1}, shared_bytes}, state_,
           frame.pixels());
  }

  BufferPool pool_ = device_pool();
  std::vector<Buffer> arrays_;
  robust::State state_;
  std::size_t count_ = 0;
};

}  // namespace tuned_robust_track

std::unique_ptr<Tracker> robust_track_tuned(const Parameters& /*parameters*/, int /*threads*/) {
  using namespace tuned_robust_track;
  return std::make_unique<RobustTracker>();
}

}  // namespace ks::gpu
