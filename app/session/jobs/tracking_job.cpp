#include "app/session/jobs/tracking_job.h"

#include "core/tracking/key_frames.h"

namespace ks::app {
namespace {

engine::TrackingTask without_corrections(engine::TrackingTask task) {
  for (Contour& contour : task.contours) {
    contour.corrections.clear();
    contour.name.clear();
  }
  return task;
}

}  // namespace

void TrackingJob::set_clip(std::shared_ptr<FrameSource> clip) {
  forget();
  worker_ = std::make_shared<Worker>(std::move(clip), threads_);
}

void TrackingJob::forget() {
  job_.cancel();
  synced_.reset();
  state_ = {};
  ++edition_;
}

// After a correction the other points stay as they were, and so stay on the screen.
void TrackingJob::show_until_tracked(const engine::TrackingTask& task) {
  if (synced_ && without_corrections(*synced_) == without_corrections(task)) {
    state_.tracks.start = task.contours;
  } else {
    state_.tracks = {task.contours};
    state_.score_map = {};
    for (int contour = 0; contour < std::ssize(task.contours); ++contour) {
      const Contour& start = task.contours[contour];
      for (int i = 0; i < std::ssize(start.points); ++i)
        state_.tracks.set({contour, i}, start.frame,
                          {static_cast<float>(start.points[i].x), static_cast<float>(start.points[i].y)});
    }
  }
  mark_corrections(state_.tracks);
}

void TrackingJob::sync(const engine::TrackingTask& task, const ResolvedReference& reference) {
  if (synced_ == task && reference_ == reference) return;
  show_until_tracked(task);
  if (!synced_ || !reference.file || reference_ != reference) state_.reference.reset();
  state_.distances.clear();
  state_.reference_label = reference.label;
  state_.running = true;
  state_.failed = false;
  synced_ = task;
  reference_ = reference;
  ++edition_;
  job_.start([this, worker = worker_, task,
              reference](const Job::Progress& progress) { track(*worker, task, reference, progress); },
             [this, on_gpu = task.recipes.back().variant->backend.on_gpu](const std::string& failure) {
               state_.failed = !failure.empty();
               state_.running = false;
               ++edition_;
               if (!failure.empty())
                 prompts_.tell({.text = "Tracking stopped: " + failure, .offers_cpu = on_gpu});
             });
}

void TrackingJob::track(Worker& worker, const engine::TrackingTask& task, const ResolvedReference& reference,
                        const Job::Progress& progress) {
  constexpr double milliseconds_between_maps = 60;
  const int frames = worker.source->info().frames;
  worker.runner.stop_on(progress.stop);
  Stopwatch since_map;
  const auto take_frame = [&](const Tracks& so_far, int frame, const Timing& timing) {
    const bool due = since_map.milliseconds() > milliseconds_between_maps;
    const Buffer map = due ? score_map(so_far, frames) : Buffer();
    if (due) since_map = {};
    progress.post([this, recipe = task.recipes.back(), frame, points = so_far.frames[frame], timing, map] {
      state_.tracks.frames.resize(std::max<std::size_t>(state_.tracks.frames.size(), frame + 1));
      state_.tracks.frames[frame] = points;
      if (map) state_.score_map = map;
      on_frame_(recipe, frame, timing);
    });
  };
  const Tracks tracks = worker.own.track(worker.runner, *worker.source, task, take_frame);
  progress.post([this, tracks, map = score_map(tracks, frames), schedule = worker.own.schedule()] {
    state_.tracks = tracks;
    state_.score_map = map;
    state_.schedule = schedule;
  });
  if (!reference) return;

  const Tracks other = reference.file
                           ? shifted(reference.file->tracks.value_or(Tracks{}), reference.shift)
                           : worker.reference.track(worker.runner, *worker.source,
                                                    {reference.recipes, task.contours, task.frames});
  progress.post([this, other, map = score_map(other, frames), distances = distances_between(tracks, other)] {
    state_.reference = other;
    state_.reference_score_map = map;
    state_.distances = distances;
  });
}

}  // namespace ks::app
