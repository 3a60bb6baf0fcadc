#include "app/cli/commands/data_set.h"

#include <fmt/core.h>

#include <iostream>

#include "app/cli/processor_choice.h"
#include "app/cli/progress.h"
#include "engine/batch/data_set.h"
#include "io/file/file_format.h"
#include "io/file/image_folder.h"
#include "io/file/input_file.h"
#include "io/file/paths.h"
#include "platform/files.h"

namespace ks::app {
namespace {

namespace fs = std::filesystem;

// Reads image paths from standard input. A path that does not exist stays in the list, so that it is
// reported.
std::vector<std::string> listed_images() {
  std::vector<std::string> paths;
  for (std::string line; std::getline(std::cin, line);) {
    if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
    if (line.ends_with('\r')) line.pop_back();
    if (line.find('\0') != std::string::npos)
      throw Error("standard input is no list of paths; give one on each line, in UTF-8");
    std::error_code unknown;
    if (!line.empty() &&
        (!fs::exists(line, unknown) || (!fs::is_directory(line, unknown) && io::is_image_file(line))))
      paths.push_back(line);
  }
  if (paths.empty()) throw Error("standard input lists no images; give the path of one on each line");
  return paths;
}

engine::ImageList images_of(const fs::path& input, Selection& selection) {
  if (input == "-") return engine::ImageList(listed_images());
  std::error_code unknown;
  return fs::is_directory(input, unknown) ? engine::ImageList(input, selection)
                                          : engine::ImageList(std::vector{input.string()});
}

}  // namespace

bool is_data_set(const Arguments& arguments, const Parameters& parameters) {
  if (!parameters.gives_descriptor()) {
    if (arguments.rows) throw UsageError("--rows applies only to HOG and LBP");
    return false;
  }
  std::error_code missing;
  const bool has_many = arguments.input == "-" || fs::is_directory(arguments.input, missing);
  // A result with a table of its own gives rows only for a list or for labelled folders, or when asked.
  const bool wants_rows = parameters.defaults().result_kind()->csv_content() == CsvContent::descriptor_rows ||
                          arguments.rows || arguments.input == "-" ||
                          (has_many && io::images_in(arguments.input).empty());
  if (wants_rows && io::DescriptorTable::is_table_name(arguments.output) &&
      (has_many || arguments.rows || io::extension_of(arguments.output) == ".csv"))
    return true;
  if (arguments.rows) throw UsageError("--rows gives a table; end the output's name in .csv or .npy");
  if (arguments.input == "-")
    throw UsageError("a list of images gives rows; end the output's name in .csv or .npy");
  if (!arguments.memory_log.empty())
    throw UsageError("--memory-log goes with rows; write a .csv, or a .npy of a folder");
  return false;
}

void write_data_set(const Arguments& arguments, const engine::Recipes& recipes) {
  const engine::Recipe& recipe = recipes.back();
  const Parameters& parameters = recipe.parameters;
  // A --resize that does not suit would otherwise be blamed on each image.
  if (parameters.input_size() != Size{})
    io::naming_file(arguments.input, [&] { parameters.outputs(recipe.prepared_shape({})); });
  std::vector<fs::path> inputs = arguments.inputs();
  if (arguments.input == "-") inputs.push_back(platform::standard_input_path());
  SourceOptions reading = arguments.reading;
  engine::ImageList chosen = images_of(arguments.input, reading.selection);
  const engine::Recipes placed = on_quickest_processor(arguments, recipes, chosen[0].path, chosen.size());
  const engine::DataSetTask task{
      std::move(chosen),    placed, arguments.output, reading, arguments.frame, arguments.threads,
      arguments.memory_log, inputs};
  const engine::ImageList& images = task.images;
  Progress progress(images.size(), "images");
  const std::size_t rows =
      engine::write_rows(task, [&](std::size_t index, const engine::ImageOutcome& outcome) {
        if (!outcome.warnings.empty() || !outcome.problem.empty()) progress.clear();
        for (const std::string& warning : outcome.warnings) print_warning(images[index].path, warning);
        if (!outcome.problem.empty() && images.size() == 1) throw Error(outcome.problem);
        if (!outcome.problem.empty()) print_problem("left out: " + outcome.problem);
        progress.show(index + 1);
      });
  progress.clear();
  if (!arguments.memory_log.empty() && recipe.variant->memory() == Memory::host)
    print_warning(arguments.memory_log,
                  fmt::format("{} uses no GPU memory, so the log has no rows", recipe.variant->name));
  const std::string summary =
      fmt::format("{}: {} of {} images written", arguments.output.string(), rows, images.size());
  if (rows < images.size()) throw Error(summary + "; mend or remove those named above");
  if (rows > 1) print_problem(summary);
}

}  // namespace ks::app
