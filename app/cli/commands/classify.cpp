#include <fmt/core.h>

#include "app/cli/commands/commands.h"
#include "app/cli/progress.h"
#include "engine/learning/classification.h"
#include "io/file/output_plan.h"
#include "io/formats/csv.h"
#include "io/source/open_source.h"
#include "io/workspace/model_file.h"

namespace ks::app {

void classify_command(const Arguments& arguments) {
  if (arguments.model().empty()) throw UsageError("--model is required; see 'kernelscope classify --help'");
  const ModelRef model = io::read_model(arguments.model());
  if (!model->classifier)
    throw Error(fmt::format("{}: it holds no classifier; train one on a folder of labelled folders",
                            arguments.model().string()));
  const std::vector<LinearClass>& classes = model->classifier->classes;
  const engine::Descriptors descriptors = engine::descriptors_for(model->classifier->rows);
  std::error_code missing;
  const bool of_folder = std::filesystem::is_directory(arguments.input, missing);
  const engine::ImageList images = of_folder ? engine::ImageList(arguments.input)
                                             : engine::ImageList(std::vector{arguments.input.string()});
  io::OutputPlan plan({arguments.output}, arguments.inputs());
  for (std::size_t i = 0; i < images.size(); ++i) plan.protect(images[i].path);
  io::OutputFile& output = plan.open(arguments.output);
  output.write("filename,predicted,score\n");
  engine::Runner runner(1);
  Progress progress(images.size(), "images");
  std::size_t written = 0;
  for (std::size_t i = 0; i < images.size(); progress.show(++i)) {
    const std::filesystem::path path = images[i].path;
    std::vector<float> row;
    try {
      const std::unique_ptr<FrameSource> source = io::open_source(path);
      if (source->info().frames > 1) print_warning(path, "only its first frame is classified");
      row = engine::row_of(runner, descriptors, *source);
    } catch (const Error& error) {
      if (!of_folder) throw;
      progress.clear();
      print_problem(std::string("left out: ") + error.what());
      continue;
    }
    if (std::ranges::any_of(classes,
                            [&](const LinearClass& each) { return each.weights.size() != row.size(); }))
      throw Error(fmt::format("{}: each class must have {} weights; train it again",
                              arguments.model().string(), row.size()));
    const auto [label, score] = engine::classify(classes, row);
    const std::string name =
        (of_folder ? path.lexically_relative(arguments.input) : path.filename()).generic_string();
    output.write(
        fmt::format("{},{},{:.6f}\n", io::csv_text(name), io::csv_text(classes[label].label), score));
    ++written;
  }
  progress.clear();
  if (written > 0) plan.commit();
  if (written < images.size())
    throw Error(fmt::format("{}: {} of {} pictures written; mend or remove those named above",
                            arguments.output.string(), written, images.size()));
}

}  // namespace ks::app
