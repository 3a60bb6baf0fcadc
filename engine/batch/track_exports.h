#pragma once

#include "core/tracking/track_drawing.h"
#include "engine/batch/chain_exports.h"
#include "io/file/output_file.h"

namespace ks::engine {

// Writes the tracked frames of the clip, with the contours drawn on them.
void write_overlay(io::OutputFile& file, FrameSource& clip, const Tracks& tracks,
                   const OverlayOptions& options, const Measurements& measurements, double frames_per_second,
                   const OnProgress& on_progress = nullptr);

}  // namespace ks::engine
