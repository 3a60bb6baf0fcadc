#pragma once

#include "app/cli/arguments.h"
#include "core/tracking/track_drawing.h"
#include "engine/run/tracking.h"

namespace ks::app {

// Throws UsageError if the tracks, measurements, beats or overlay cannot go where the flags say.
void check_track_outputs(const Arguments& arguments);

// Writes all that the flags ask for, or nothing. The flags override the settings.
void track_and_write(const Arguments& arguments, FrameSource& clip, const engine::TrackingTask& task,
                     MeasureSettings settings, const OverlayOptions& overlay = {});

}  // namespace ks::app
