#include "app/commands/commands.h"
#include "app/commands/data_set.h"
#include "app/commands/progress.h"
#include "app/engine/runner.h"
#include "app/engine/variants.h"
#include "core/painter.h"
#include "io/input_file.h"
#include "io/result_writer.h"
#include "io/video/video_writer.h"

namespace ks::app {

void process_command(const Arguments& arguments) {
  const Operation& operation = find_operation(arguments.operation);
  const Parameters parameters = arguments.parameters_for(operation);
  if (is_data_set(arguments, parameters)) {
    write_data_set(arguments, parameters);
    return;
  }
  io::check_result_extension(operation.presentation(parameters), arguments.output);
  const bool as_clip = io::is_video_name(arguments.output);
  if (as_clip && arguments.frame > 0)
    throw UsageError("--frame picks one picture, and a clip gets all; leave it out, or write a .png");
  io::refuse_to_replace(arguments.input, arguments.output);
  const Recipe recipe{parameters, &choose_variant(parameters, arguments.variant), arguments.grey,
                      arguments.cuda_block};

  const std::unique_ptr<FrameSource> source = arguments.open_input();
  io::OutputFile output(arguments.output);
  Runner runner(arguments.threads);
  const auto compute = [&](int frame) {
    const LoadedFrame loaded = runner.load(*source, frame, recipe.colour(), recipe.variant->memory());
    const Computed computed =
        io::naming_file(arguments.input, [&] { return runner.compute(recipe, loaded.pixels); });
    return std::pair(runner.on_host(computed.result), computed.input.shape().size());
  };
  if (as_clip) {
    const SourceInfo& info = source->info();
    io::VideoWriter writer(output, info.frames_per_second, info.pixel_aspect);
    Progress progress(info.frames, "frames");
    for (int frame = 0; frame < info.frames; ++frame) {
      const auto [result, size] = compute(frame);
      writer.write(paint(result, size));
      progress.show(frame + 1);
    }
    writer.finish();
  } else {
    const auto [result, size] = compute(arguments.frame);
    io::write_result(output, result, size);
  }
  output.commit();
}

}  // namespace ks::app
