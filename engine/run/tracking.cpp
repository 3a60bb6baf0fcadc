#include "engine/run/tracking.h"

#include <algorithm>
#include <set>
#include <utility>

#include "core/base/error.h"
#include "core/tracking/key_frames.h"

namespace ks::engine {

void check_is_clip(const SourceInfo& info) {
  if (info.frames < 2) throw Error("this is a single picture, and tracking needs a clip");
}

const ClipTracker::Steps& ClipTracker::follow(Work& work, const Contours& start, int to,
                                              const OnStep& on_step) {
  const int from = start.front().frame;
  Pass pass{start, to < from ? -1 : 1};
  const int count = std::abs(to - from) + 1;
  const auto kept = std::ranges::find_if(passes_, [&](const Pass& other) {
    return other.direction == pass.direction && std::ssize(other.steps) >= count && other.start == start;
  });
  if (kept != passes_.end()) {
    for (int i = 0; on_step && i < count; ++i) on_step(from + i * pass.direction, kept->steps[i], nullptr);
    return work.passes.emplace_back(*kept).steps;
  }

  const Recipe& recipe = work.task.recipes.back();
  const std::unique_ptr<Tracker> tracker =
      recipe.variant->make_tracker(recipe.parameters, work.runner.threads());
  for (int i = 0; i < count; ++i) {
    work.runner.throw_if_stopped();
    const int frame = from + i * pass.direction;
    Timing timing;
    const Buffer grey = compute_frame(work.runner, work.task.recipes, work.clip, frame, &timing).input;
    std::optional<ScheduleRecording> recording;
    if (i == 1) recording.emplace();
    timing.compute += work.runner.processor(grey.memory()).time([&] {
      i == 0 ? tracker->start(grey, start) : tracker->step(grey);
    });
    if (recording) schedule_ = recording->finish();
    pass.steps.push_back(tracker->points());
    if (on_step) on_step(frame, pass.steps.back(), &timing);
  }
  passes_.push_back(pass);  // kept now, in case the task is cancelled and the next needs this pass
  return work.passes.emplace_back(std::move(pass)).steps;
}

Tracks ClipTracker::from_start_points(Work& work, const OnFrame& on_frame) {
  const Contours& contours = work.task.contours;
  Tracks tracks{.start = contours};
  std::set<int> start_frames;
  for (const Contour& contour : contours) start_frames.insert(contour.frame);
  for (const int start_frame : start_frames) {
    Contours group;
    std::vector<PointId> ids;
    for (int i = 0; i < std::ssize(contours); ++i) {
      if (contours[i].frame != start_frame) continue;
      group.push_back({"", contours[i].closed, contours[i].points, start_frame});
      for (int point = 0; point < std::ssize(contours[i].points); ++point) ids.push_back({i, point});
    }
    const auto take = [&](int frame, std::span<const TrackedPoint> points, const Timing* timing) {
      for (std::size_t i = 0; i < ids.size(); ++i) tracks.set(ids[i], frame, points[i]);
      if (on_frame && timing != nullptr) on_frame(tracks, frame, *timing);
    };
    follow(work, group, work.task.frames.last, take);
    if (work.task.frames.first < start_frame) follow(work, group, work.task.frames.first, take);
  }
  return tracks;
}

std::vector<TrackedPoint> ClipTracker::from_key_frame(Work& work, const Tracks& uncorrected, PointId id,
                                                      int key, int to) {
  std::vector<TrackedPoint> track;
  const int count = std::abs(to - key) + 1;
  if (key == uncorrected.start[id.contour].frame) {
    for (int i = 0; i < count; ++i)
      track.push_back(uncorrected.points_of(id.contour, to < key ? key - i : key + i)[id.point]);
    return track;
  }
  const Restart restart = restart_at(uncorrected, id, key);
  const Steps& steps = follow(work, {restart.contour}, to);
  for (int i = 0; i < count; ++i) track.push_back(steps[i][restart.point]);
  return track;
}

void ClipTracker::correct(Work& work, const Tracks& uncorrected, PointId id, Tracks& tracks) {
  const std::vector<int> keys = key_frames(tracks.start[id.contour], id.point);
  const auto write = [&](const std::vector<TrackedPoint>& track, int from, int direction) {
    for (int i = 1; i < std::ssize(track); ++i) tracks.set(id, from + i * direction, track[i]);
  };
  write(from_key_frame(work, uncorrected, id, keys.front(), work.task.frames.first), keys.front(), -1);
  write(from_key_frame(work, uncorrected, id, keys.back(), work.task.frames.last), keys.back(), 1);
  for (std::size_t i = 1; i < keys.size(); ++i) {
    const std::vector<TrackedPoint> forwards = from_key_frame(work, uncorrected, id, keys[i - 1], keys[i]);
    std::vector<TrackedPoint> backwards = from_key_frame(work, uncorrected, id, keys[i], keys[i - 1]);
    std::ranges::reverse(backwards);
    std::vector<TrackedPoint> joined = join_tracks(forwards, backwards);
    joined.pop_back();
    write(joined, keys[i - 1], 1);
  }
}

Tracks ClipTracker::track(Runner& runner, FrameSource& clip, const TrackingTask& task,
                          const OnFrame& on_frame) {
  if (std::exchange(recipes_, task.recipes) != task.recipes) passes_.clear();
  Work work{runner, clip, task};
  const Tracks uncorrected = from_start_points(work, on_frame);
  Tracks tracks = uncorrected;
  for (int i = 0; i < std::ssize(task.contours); ++i) {
    std::set<int> points;
    for (const Correction& correction : task.contours[i].corrections) points.insert(correction.point);
    for (const int point : points) correct(work, uncorrected, {i, point}, tracks);
  }
  mark_corrections(tracks);
  passes_ = std::move(work.passes);
  return tracks;
}

Tracks track_clip(Runner& runner, const Recipe& recipe, FrameSource& clip, const Contours& start,
                  int frames) {
  const Document document{.contours = start, .range = FrameRange{0, frames - 1}};
  return ClipTracker().track(runner, clip, {{recipe}, start, document.frames_to_track(clip.info().frames)});
}

}  // namespace ks::engine
