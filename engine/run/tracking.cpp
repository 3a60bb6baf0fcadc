#include "engine/run/tracking.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "core/base/error.h"
#include "core/operations/track.h"
#include "core/tracking/key_frames.h"
#include "core/tracking/tracking_scale.h"
#include "engine/run/timed_work.h"

namespace ks::engine {
namespace {

// A frame of the clip, after the stages before the tracker.
LoadedFrame frame_to_track(Runner& runner, const Recipes& recipes, FrameSource& clip, int frame) {
  LoadedFrame loaded = runner.load(clip, frame, recipes.front().colour(), recipes.front().variant->memory());
  for (const Recipe& recipe : std::span(recipes).first(recipes.size() - 1))
    loaded.pixels = compute_timed(runner, recipe, loaded.pixels, loaded.timing).result.outputs.front();
  // The tracker's own stage only gets the frame ready, and mostly finds nothing to do.
  add_timed_work(loaded.timing, runner, recipes.back().variant->memory(), [&]() -> std::vector<TimedStep> {
    const Computed prepared = runner.compute(recipes.back(), loaded.pixels);
    if (prepared.input.is(loaded.pixels)) return {};
    loaded.pixels = prepared.input;
    return {{"Preparing the frame", prepared.milliseconds}};
  });
  return loaded;
}

}  // namespace

void check_is_clip(const SourceInfo& info) {
  if (info.frames < 2) throw Error("this is a single picture, and tracking needs a clip");
}

std::map<int, std::vector<std::size_t>> ClipTracker::passes_by_turn(std::span<Pass* const> passes) {
  std::map<int, std::vector<std::size_t>> present;
  for (std::size_t i = 0; i < passes.size(); ++i) {
    for (int step = 0; step < passes[i]->count(); ++step)
      present[passes[i]->from() * passes[i]->direction() + step].push_back(i);
  }
  return present;
}

std::vector<TimedStep> ClipTracker::advance(Work& work, Tracker& tracker, const Pass& pass,
                                            const Buffer& grey) {
  Processor& processor = work.runner.processor(grey.memory());
  if (pass.steps.empty())
    return {{"Starting the tracker", processor.time([&] { tracker.start(grey, pass.start); })}};
  const auto step = [&] { tracker.step(grey); };
  if (work.times_kernels && grey.memory() == Memory::device) return processor.time_steps(step);
  return {{"Tracking", processor.time(step)}};
}

void ClipTracker::sweep(Work& work, std::span<Pass* const> passes, const OnStep& on_step) {
  const int direction = passes.front()->direction();
  const Recipe& recipe = recipes_.back();
  std::vector<std::unique_ptr<Tracker>> trackers(passes.size());
  for (const auto& [turn, present] : passes_by_turn(passes)) {
    LoadedFrame frame = frame_to_track(work.runner, recipes_, work.clip, turn * direction);
    for (const std::size_t i : present) {
      work.runner.throw_if_stopped();
      Pass& pass = *passes[i];
      std::unique_ptr<Tracker>& tracker = trackers[i];
      if (!tracker) tracker = recipe.variant->make_tracker(recipe.parameters, work.runner.threads());
      std::optional<ScheduleRecording> recording;
      if (on_step && pass.steps.size() == 1) recording.emplace();
      add_timed_work(frame.timing, work.runner, frame.pixels.memory(),
                     [&] { return advance(work, *tracker, pass, frame.pixels); });
      if (recording) schedule_ = recording->finish();
      pass.steps.push_back(tracker->points());
      if (on_step) on_step(turn * direction, pass.steps.back(), &frame.timing);
      if (std::ssize(pass.steps) < pass.count()) continue;
      tracker.reset();
      passes_.push_back(pass);  // kept now, in case the task is cancelled and the next needs this pass
    }
  }
}

void ClipTracker::follow(Work& work, std::span<Pass> passes, const OnStep& on_step) {
  std::map<int, std::vector<Pass*>> missing;  // by direction
  for (Pass& pass : passes) {
    const auto kept = std::ranges::find_if(passes_, [&](const Pass& other) {
      return other.direction() == pass.direction() && other.count() >= pass.count() &&
             other.start == pass.start;
    });
    if (kept == passes_.end()) {
      missing[pass.direction()].push_back(&pass);
      continue;
    }
    pass.steps.assign(kept->steps.begin(), kept->steps.begin() + pass.count());
    for (int i = 0; on_step && i < pass.count(); ++i)
      on_step(pass.from() + i * pass.direction(), pass.steps[i], nullptr);
    work.passes.push_back(*kept);
  }
  for (const auto& [direction, together] : missing) {
    sweep(work, together, on_step);
    for (const Pass* pass : together) work.passes.push_back(*pass);
  }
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
    Pass forwards{group, work.task.frames.last};
    follow(work, {&forwards, 1}, take);
    Pass backwards{group, work.task.frames.first};
    if (backwards.to < start_frame) follow(work, {&backwards, 1}, take);
  }
  return tracks;
}

void ClipTracker::correct(Work& work, Tracks& tracks) {
  constexpr int helpful_neighbours = 12;  // each way; the classic tracker heeds none
  const Tracks uncorrected = tracks;
  const std::vector<Restart> restarts = plan_restarts(
      uncorrected, work.task.frames, is_classic(recipes_.back().parameters) ? 0 : helpful_neighbours);
  std::vector<Pass> passes;
  std::map<std::tuple<int, int, int, int>, std::pair<std::size_t, int>> pass_and_index;
  for (const Restart& restart : restarts) {
    for (const auto& [id, index] : restart.points)
      pass_and_index[{id.contour, id.point, restart.from(), restart.to}] = {passes.size(), index};
    passes.push_back({restart.start, restart.to});
  }
  follow(work, passes);
  apply_corrections(tracks, work.task.frames, [&](PointId id, int from, int to) {
    const auto found = pass_and_index.find({id.contour, id.point, from, to});
    std::vector<TrackedPoint> track;
    for (int i = 0; i <= std::abs(to - from); ++i) {
      track.push_back(found != pass_and_index.end()
                          ? passes[found->second.first].steps[i][found->second.second]
                          : uncorrected.points_of(id.contour, to < from ? from - i : from + i)[id.point]);
    }
    return track;
  });
}

Tracks ClipTracker::track(Runner& runner, FrameSource& clip, const TrackingTask& task,
                          const OnFrame& on_frame) {
  // A pass sees only some of the points, so the scale is settled here, from all of them.
  Recipes recipes = task.recipes;
  Parameters& tracker = recipes.back().parameters;
  const double scale = is_classic(tracker)
                           ? 0
                           : tracking_scale(tracker.as<TrackParameters>().scale, task.contours,
                                            clip.info().size, clip.info().millimetres_per_pixel);
  tracker.set(tracker.operation().field("scale"), scale);
  if (std::exchange(recipes_, recipes) != recipes) passes_.clear();
  Work work{.runner = runner, .clip = clip, .task = task, .times_kernels = on_frame != nullptr};
  Tracks tracks = from_start_points(work, on_frame);
  work.times_kernels = false;
  tracks.scale = scale;
  correct(work, tracks);
  passes_ = std::move(work.passes);
  return tracks;
}

Tracks track_clip(Runner& runner, const Recipe& recipe, FrameSource& clip, const Contours& start,
                  int frames) {
  const Document document{.contours = start, .range = FrameRange{0, frames - 1}};
  return ClipTracker().track(runner, clip, {{recipe}, start, document.frames_to_track(clip.info().frames)});
}

}  // namespace ks::engine
