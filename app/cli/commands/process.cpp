#include "app/cli/commands/process.h"

#include <fmt/core.h>

#include "app/cli/commands/commands.h"
#include "app/cli/commands/data_set.h"
#include "app/cli/commands/each_picture.h"
#include "app/cli/progress.h"
#include "engine/batch/chain_exports.h"
#include "engine/run/variants.h"
#include "io/file/input_file.h"
#include "io/file/output_plan.h"
#include "io/file/paths.h"
#include "io/results/result_writer.h"
#include "io/video/video_writer.h"

namespace ks::app {

void process_with(const Arguments& arguments, const std::function<engine::Recipes()>& choose_recipes,
                  const Parameters& last) {
  if (is_data_set(arguments, last)) {
    write_data_set(arguments, choose_recipes());
    return;
  }
  io::check_result_extension(last.result_kind(), arguments.output);
  if (io::is_video_name(arguments.output) && arguments.frame > 0)
    throw UsageError("--frame picks one picture, and a clip gets all; leave it out, or write a .png");
  std::error_code missing;
  // A series that has been chosen makes the folder one clip.
  const bool of_many = std::filesystem::is_directory(arguments.input, missing) && !arguments.frame_is_given &&
                       !arguments.reading.selection.series;
  if (of_many && io::extension_of(arguments.output) == ".csv") {
    write_joined_tables(arguments, choose_recipes());
    return;
  }
  io::OutputPlan plan({arguments.output}, arguments.inputs());
  const engine::Recipes recipes = choose_recipes();

  const std::unique_ptr<FrameSource> source = arguments.open_input();
  io::naming_file(arguments.input, [&] { engine::check_suits(recipes, source->info().size); });
  io::OutputFile& output = plan.open(arguments.output);
  engine::Runner runner(arguments.threads);
  const int frames = source->info().frames;
  if (of_many && frames > 1 && !io::is_video_name(arguments.output))
    print_warning(
        arguments.input,
        fmt::format("only the first of its {} pictures is used; --frame chooses one, and an .mp4 gets all",
                    frames));
  Progress progress(frames, "frames");
  engine::write_chain_result(output, runner, recipes, *source, arguments.frame,
                             [&](double done) { progress.show(std::lround(done * frames)); });
  plan.commit();
}

void process_command(const Arguments& arguments) {
  const Parameters parameters = arguments.parameters_for(arguments.operations->find(arguments.operation));
  const auto choose = [&] {
    return engine::Recipes{{parameters, engine::choose_variant(parameters, arguments.variant), arguments.grey,
                            arguments.cuda_block}};
  };
  process_with(arguments, choose, parameters);
}

}  // namespace ks::app
