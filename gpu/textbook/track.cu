#include "gpu/classic_tracker.h"
#include "gpu/kernels.h"
#include "gpu/runtime/launch.cuh"

namespace ks::gpu {
namespace {

// One thread for each candidate of each point.
__global__ void score_kernel(ClassicState state, Pixels frame, View<double> scores) {
  const int candidate = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const int point = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
  if (!scores.contains(candidate, point)) return;
  scores(candidate, point) = classic::candidate_score(state.track, frame, state.followers[point],
                                                      state.template_of(point), candidate);
}

// One thread for each point.
__global__ void move_kernel(ClassicState state, View<double> scores) {
  const int point = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (point < state.count) classic::move_to_best(state.track, state.followers[point], scores.row(point));
}

// One thread for each pixel of each template.
__global__ void update_kernel(ClassicState state, Pixels frame, double kept) {
  const int index = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const int point = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
  if (index >= classic::template_area(state.track)) return;
  const int side = classic::template_side(state.track);
  classic::Follower& follower = state.followers[point];
  classic::TemplateValue& value = state.template_of(point)[index];
  value = classic::blended(state.track, frame, follower.position, index % side, index / side, value, kept);
  if (index == 0) follower.anchor = follower.position;
}

class GlobalTracker final : public ClassicTracker {
 public:
  using ClassicTracker::ClassicTracker;

 private:
  static constexpr int threads = 64;

  void queue_start(const ClassicState& state, Pixels frame, BufferPool& pool) override {
    scores_ = pool.take({classic::candidate_count(state.track), state.count, 1, ValueType::u64});
    queue_update(state, frame, 0);
  }

  void queue_step(const ClassicState& state, Pixels frame, bool update_templates) override {
    const auto scores = scores_.view<double>();
    launch(score_kernel, {"score_kernel", {divide_up(scores.width, threads), state.count}, {threads, 1}},
           state, frame, scores);
    launch(move_kernel, {"move_kernel", {divide_up(state.count, threads), 1}, {threads, 1}}, state, scores);
    if (update_templates) queue_update(state, frame, state.track.alpha);
  }

  static void queue_update(const ClassicState& state, Pixels frame, double kept) {
    const Size grid{divide_up(classic::template_area(state.track), threads), state.count};
    launch(update_kernel, {"update_kernel", grid, {threads, 1}}, state, frame, kept);
  }

  Buffer scores_;
};

}  // namespace

std::unique_ptr<Tracker> track_global(const Parameters& parameters, int /*threads*/) {
  return std::make_unique<GlobalTracker>(parameters);
}

}  // namespace ks::gpu
