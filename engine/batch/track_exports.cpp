#include "engine/batch/track_exports.h"

#include "core/base/error.h"
#include "core/tracking/track_painter.h"
#include "io/video/video_writer.h"

namespace ks::engine {

void write_overlay(io::OutputFile& file, FrameSource& clip, const Tracks& tracks,
                   const OverlayOptions& options, const Measurements& measurements, double frames_per_second,
                   const OnProgress& on_progress) {
  if (tracks.tracked_frames() == 0) throw Error("there are no tracks to draw; place some points first");
  const SourceInfo& info = clip.info();
  io::VideoWriter writer(file, frames_per_second > 0 ? frames_per_second : info.frames_per_second,
                         info.pixel_aspect);
  BufferPool pool;
  const int frames = static_cast<int>(tracks.frames.size());
  for (int frame = 0; frame < frames; ++frame) {
    if (tracks.frames[frame].empty()) continue;
    if (on_progress) on_progress(1.0 * frame / frames);
    writer.write(paint_tracks(clip.read(frame, Colour::as_stored, pool),
                              track_drawing(tracks, frame, options, &measurements)));
  }
  writer.finish();
}

}  // namespace ks::engine
