#pragma once

#include <functional>

#include "app/engine/runner.h"

namespace ks::app {

// Gets each frame's points in turn, and returns whether to go on.
using OnTracked = std::function<bool(std::vector<TrackedPoint> points, const Timing& timing)>;

// Throws Error if the source is a single picture.
void check_is_clip(const SourceInfo& info);

// Tracks the first `frames` frames.
void track_clip(Runner& runner, const Recipe& recipe, FrameSource& clip, const Contours& start, int frames,
                const OnTracked& on_tracked);
Tracks track_clip(Runner& runner, const Recipe& recipe, FrameSource& clip, const Contours& start, int frames);

}  // namespace ks::app
