#include "app/cli/commands/process.h"

#include <fmt/core.h>

#include "app/cli/commands/commands.h"
#include "app/cli/commands/data_set.h"
#include "app/cli/commands/each_picture.h"
#include "app/cli/models.h"
#include "app/cli/processor_choice.h"
#include "app/cli/progress.h"
#include "engine/batch/chain_exports.h"
#include "engine/run/variants.h"
#include "io/file/input_file.h"
#include "io/file/output_plan.h"
#include "io/file/paths.h"
#include "io/results/result_writer.h"
#include "io/source/open_source.h"
#include "io/video/video_writer.h"

namespace ks::app {

void process_with(const Arguments& arguments, const std::function<engine::Recipes()>& choose_recipes,
                  const Parameters& last) {
  if (is_data_set(arguments, last)) {
    write_data_set(arguments, choose_recipes());
    return;
  }
  std::error_code missing;
  const bool is_folder = std::filesystem::is_directory(arguments.input, missing);
  if (last.operation().learns_from != MarkSort::none && is_folder &&
      (!arguments.output.has_extension() || std::filesystem::is_directory(arguments.output, missing))) {
    write_each_result(arguments, choose_recipes());
    return;
  }
  io::check_result_extension(last.result_kind(), arguments.output);
  if (io::is_video_name(arguments.output) && arguments.frame > 0)
    throw UsageError("--frame picks one picture, and a clip gets all; leave it out, or write a .png");
  // A series that has been chosen makes the folder one clip.
  const bool of_many = is_folder && !arguments.frame_is_given && !arguments.reading.selection.series;
  const bool is_table = io::extension_of(arguments.output) == ".csv";
  if (of_many && is_table) {
    write_joined_tables(arguments, choose_recipes());
    return;
  }
  io::OutputPlan plan({arguments.output}, arguments.inputs());
  engine::Recipes recipes = choose_recipes();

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
  const auto show = [&](double done) { progress.show(std::lround(done * frames)); };
  const bool as_boxes = is_table && last.result_kind()->csv_content() == CsvContent::boxes;
  const bool takes_all = io::is_video_name(arguments.output) || (as_boxes && !arguments.frame_is_given);
  recipes = on_quickest_processor(arguments, recipes, source->info(), takes_all ? frames : 1);
  if (as_boxes) {
    const FrameRange range{arguments.frame, arguments.frame_is_given ? arguments.frame : frames - 1};
    engine::write_chain_boxes(output, runner, recipes, *source, arguments.input.filename().string(), range,
                              show);
  } else {
    engine::write_chain_result(output, runner, recipes, *source, arguments.frame, show);
  }
  plan.commit();
}

void process_command(const Arguments& arguments) {
  Parameters parameters = arguments.parameters_for(arguments.operations->find(arguments.operation));
  const MarkSort marks = parameters.operation().learns_from;
  if (!arguments.scribbles.empty()) {
    learn_scribbles(parameters, arguments, *io::open_source(arguments.input, arguments.reading));
  } else if (marks != MarkSort::none && !parameters.model()) {
    throw UsageError(fmt::format("{} is required; see 'kernelscope {} --help'",
                                 marks == MarkSort::boxes ? "--model" : "--scribbles or --model",
                                 arguments.operation));
  } else if (marks == MarkSort::strokes && arguments.fields.size() > 1) {
    throw UsageError("a model has its own window; leave --window out, or learn anew with --scribbles");
  }
  const auto choose = [&] {
    return engine::Recipes{
        {parameters, first_variant(arguments, parameters), arguments.grey, arguments.cuda_block}};
  };
  process_with(arguments, choose, parameters);
}

}  // namespace ks::app
