#include "app/engine/tracking.h"

#include "core/error.h"

namespace ks::app {

void check_is_clip(const SourceInfo& info) {
  if (info.frames < 2) throw Error("this is a single picture, and tracking needs a clip");
}

void track_clip(Runner& runner, const Recipe& recipe, FrameSource& clip, const Contours& start, int frames,
                const OnTracked& on_tracked) {
  const Memory memory = recipe.variant->memory();
  const std::unique_ptr<Tracker> tracker = recipe.variant->make_tracker(recipe.parameters, runner.threads());
  for (int frame = 0; frame < frames; ++frame) {
    LoadedFrame loaded = runner.load(clip, frame, recipe.colour(), memory);
    loaded.timing.compute = runner.processor(memory).time([&] {
      const Buffer grey = runner.prepare(recipe, loaded.pixels);
      if (frame == 0) {
        tracker->start(grey, start);
      } else {
        tracker->step(grey);
      }
    });
    if (!on_tracked(tracker->points(), loaded.timing)) return;
  }
}

Tracks track_clip(Runner& runner, const Recipe& recipe, FrameSource& clip, const Contours& start,
                  int frames) {
  Tracks tracks{.start = start};
  track_clip(runner, recipe, clip, start, frames,
             [&](std::vector<TrackedPoint> points, const Timing& /*timing*/) {
               tracks.frames.push_back(std::move(points));
               return true;
             });
  return tracks;
}

}  // namespace ks::app
