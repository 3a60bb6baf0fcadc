#include "engine/batch/chain_exports.h"

#include "io/learning/boxes_file.h"
#include "io/results/result_writer.h"
#include "io/video/video_writer.h"

namespace ks::engine {

void write_chain_boxes(io::OutputFile& file, Runner& runner, const Recipes& recipes, FrameSource& source,
                       std::string_view name, FrameRange frames, const OnProgress& on_progress) {
  file.write(io::detections_header);
  for (int frame = frames.first; frame <= frames.last; ++frame) {
    on_progress(1.0 * frame / source.info().frames);
    const Computed computed = compute_frame(runner, recipes, source, frame);
    io::write_detections(file, name, frame, detections_in(runner.on_host(computed.result.outputs.front())));
  }
}

void write_chain_result(io::OutputFile& file, Runner& runner, const Recipes& recipes, FrameSource& source,
                        int frame, const OnProgress& on_progress) {
  if (!io::is_video_name(file.path())) {
    const Computed computed = compute_frame(runner, recipes, source, frame);
    io::write_result(file, runner.on_host(computed.result), computed.input.shape().size());
    return;
  }
  const SourceInfo& info = source.info();
  io::VideoWriter writer(file, info.frames_per_second, info.pixel_aspect);
  for (int next = 0; next < info.frames; ++next) {
    if (on_progress) on_progress(1.0 * next / info.frames);
    const Computed computed = compute_frame(runner, recipes, source, next);
    writer.write(computed.result.kind->paint(runner.on_host(computed.result), computed.input.shape().size()));
  }
  writer.finish();
}

}  // namespace ks::engine
