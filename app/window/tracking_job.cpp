#include "app/window/tracking_job.h"

#include "app/engine/tracking.h"

namespace ks::app {

void TrackingJob::set_clip(std::shared_ptr<FrameSource> clip) {
  clip_ = std::move(clip);
  set_start({}, clip_->info().frames > 1 ? std::optional(centred_rings(clip_->info().size)) : std::nullopt);
}

void TrackingJob::set_start(Contours start, std::optional<WallRings> rings) {
  job_.cancel();
  followed_.reset();
  scene_.tracking = {.rings = rings, .tracks = {.start = std::move(start)}};
}

void TrackingJob::follow(const Recipe& recipe) {
  ui::TrackingState& state = scene_.tracking;
  if (state.tracks.start.empty() || followed_ == recipe) return;
  followed_ = recipe;
  state.tracks.frames.clear();
  state.running = true;
  job_.start(
      [this, recipe, clip = clip_, start = state.tracks.start](const Job::Progress& progress) {
        track_clip(runner_, recipe, *clip, start, clip->info().frames,
                   [&](std::vector<TrackedPoint> points, const Timing& timing) {
                     return progress.post([this, recipe, points = std::move(points), timing] {
                       auto& frames = scene_.tracking.tracks.frames;
                       on_frame_(recipe, static_cast<int>(frames.size()), timing);
                       frames.push_back(points);
                     });
                   });
      },
      [this](const std::string& failure) {
        scene_.tracking.running = false;
        if (!failure.empty()) scene_.notice = {"Tracking stopped: " + failure};
      });
}

}  // namespace ks::app
