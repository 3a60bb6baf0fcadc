#pragma once

#include <functional>
#include <map>

#include "engine/run/chain.h"

namespace ks::engine {

// Throws Error if the source is a single picture.
void check_is_clip(const SourceInfo& info);

struct TrackingTask {
  Recipes recipes;  // the tracker comes last
  Contours contours;
  FrameRange frames;  // holds every key frame

  bool operator==(const TrackingTask&) const = default;
};

// Tracks each contour both ways from its own frame, and each corrected point both ways from its corrections.
// The result depends on the task alone. Passes that the previous task has made are reused, so an instance
// must stay with one clip.
class ClipTracker {
 public:
  // Called for each frame as it is tracked from the start points, with the tracks so far.
  using OnFrame = std::function<void(const Tracks&, int frame, const Timing&)>;

  // Tracks the task's contours. The runner's stop token cancels the work.
  Tracks track(Runner& runner, FrameSource& clip, const TrackingTask& task,
               const OnFrame& on_frame = nullptr);

  // How the tracker divided the work of a frame.
  const Schedule& schedule() const { return schedule_; }

 private:
  using Steps = std::vector<std::vector<TrackedPoint>>;  // from the start frame on
  using OnStep = std::function<void(int frame, std::span<const TrackedPoint>, const Timing*)>;

  // One run of the tracker, in one direction.
  struct Pass {
    Contours start;
    int to = 0;
    Steps steps{};

    int from() const { return start.front().frame; }
    int direction() const { return to < from() ? -1 : 1; }
    int count() const { return std::abs(to - from()) + 1; }
  };

  struct Work {
    Runner& runner;
    FrameSource& clip;
    const TrackingTask& task;
    bool times_kernels = false;  // which costs a CUDA graph for each frame, and so is only for those who look
    std::vector<Pass> passes{};
  };

  // Fills in the passes' steps, from the kept passes or else by tracking.
  void follow(Work& work, std::span<Pass> passes, const OnStep& on_step = nullptr);
  // The indices of the passes that need each frame. A turn is a frame times the direction, and so always
  // rises.
  static std::map<int, std::vector<std::size_t>> passes_by_turn(std::span<Pass* const> passes);
  // Gives the pass's tracker its next frame.
  static std::vector<TimedStep> advance(Work& work, Tracker& tracker, const Pass& pass, const Buffer& grey);
  // Makes passes of one direction side by side, so that each frame is decoded once.
  void sweep(Work& work, std::span<Pass* const> passes, const OnStep& on_step);
  Tracks from_start_points(Work& work, const OnFrame& on_frame);
  void correct(Work& work, Tracks& tracks);

  Recipes recipes_;  // with the scale filled in
  std::vector<Pass> passes_;
  Schedule schedule_;
};

// Tracks the first `frames` frames, or as many more as the key frames need.
Tracks track_clip(Runner& runner, const Recipe& recipe, FrameSource& clip, const Contours& start, int frames);

}  // namespace ks::engine
