#include "engine/batch/chain_exports.h"

#include <future>

#include "io/learning/boxes_file.h"
#include "io/results/result_writer.h"
#include "io/video/video_writer.h"

namespace ks::engine {
namespace {

// Decodes one frame, computes the one before and gives the one before that to `use`, all at once. `use` gets
// the results on the host, in order, on other threads than the caller's.
void for_each_result(Runner& runner, const Recipes& recipes, FrameSource& source, FrameRange frames,
                     const OnProgress& on_progress,
                     const std::function<void(int frame, const Result&, Size input)>& use) {
  const auto decode = [&](int frame) {
    return std::async(std::launch::async, [&, frame] {
      return runner.load(source, frame, recipes.front().colour(), Memory::host).pixels;
    });
  };
  std::future<Buffer> next = decode(frames.first);
  std::future<void> used;
  for (int frame = frames.first; frame <= frames.last; ++frame) {
    if (on_progress) on_progress(1.0 * frame / source.info().frames);
    const Buffer pixels = next.get();
    if (frame < frames.last) next = decode(frame + 1);
    const Computed computed = compute_chain(runner, recipes, pixels);
    const Result result = runner.on_host(computed.result);
    if (used.valid()) used.get();
    used = std::async(std::launch::async, use, frame, result, computed.input.shape().size());
  }
  used.get();
}

}  // namespace

void write_chain_boxes(io::OutputFile& file, Runner& runner, const Recipes& recipes, FrameSource& source,
                       std::string_view name, FrameRange frames, const OnProgress& on_progress) {
  file.write(io::detections_header);
  for_each_result(runner, recipes, source, frames, on_progress,
                  [&](int frame, const Result& result, Size /*input*/) {
                    file.write(io::detection_rows(name, frame, detections_in(result.outputs.front())));
                  });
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
  for_each_result(runner, recipes, source, {0, info.frames - 1}, on_progress,
                  [&](int /*frame*/, const Result& result, Size input) {
                    writer.write(result.kind->paint(result, input));
                  });
  writer.finish();
}

}  // namespace ks::engine
