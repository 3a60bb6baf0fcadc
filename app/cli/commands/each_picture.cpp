#include "app/cli/commands/each_picture.h"

#include <fmt/core.h>

#include <map>
#include <set>

#include "app/cli/progress.h"
#include "core/base/text.h"
#include "io/file/input_file.h"
#include "io/file/output_plan.h"
#include "io/formats/csv.h"
#include "io/learning/boxes_file.h"
#include "io/pictures/readers.h"
#include "io/results/result_writer.h"
#include "io/source/open_source.h"

namespace ks::app {
namespace {

namespace fs = std::filesystem;

using UseResult = std::function<void(std::size_t picture, const Result& result, Size input)>;

// Leaves in the arguments the selection that applies to each picture.
std::vector<std::string> pictures_of(Arguments& arguments) {
  std::vector<std::string> pictures = io::images_chosen(arguments.input, arguments.reading.selection);
  if (pictures.empty()) throw Error(fmt::format("{}: it holds no pictures", arguments.input.string()));
  return pictures;
}

// Each result keeps its picture's subfolder and name. Where names would clash, it keeps the old extension
// too, and gets the new one as often as it takes.
std::vector<fs::path> result_names(const std::vector<std::string>& pictures, const fs::path& folder,
                                   const std::string& extension) {
  std::map<std::string, int> uses;
  std::set<std::string> taken;
  const auto plain = [&](const std::string& name) {
    return fs::path(name).replace_extension().string() + extension;
  };
  for (const std::string& name : pictures) {
    ++uses[plain(name)];
    for (fs::path above = fs::path(name).parent_path(); !above.empty(); above = above.parent_path()) {
      if (taken.insert(above.string()).second) ++uses[above.string()];
    }
  }
  for (const auto& [name, count] : uses) {
    if (count == 1) taken.insert(name);
  }
  std::vector<fs::path> results;
  for (const std::string& name : pictures) {
    std::string result = plain(name);
    if (uses[result] > 1) {
      for (result = name + extension; !taken.insert(result).second;) result += extension;
    }
    results.push_back(folder / result);
  }
  return results;
}

void compute_each(const Arguments& arguments, const engine::Recipes& recipes,
                  const std::vector<std::string>& pictures, io::OutputPlan& plan, const UseResult& use) {
  for (const std::string& name : pictures) plan.protect(arguments.input / name);
  Progress progress(pictures.size(), "images");
  std::size_t written = 0;
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    const fs::path path = arguments.input / pictures[i];
    engine::Runner runner(arguments.threads);
    std::optional<engine::Computed> computed;
    try {
      const std::unique_ptr<FrameSource> source = io::open_source(path, arguments.reading);
      arguments.check_source(path, source->info());
      io::naming_file(path, [&] { engine::check_suits(recipes, source->info().size); });
      computed = engine::compute_frame(runner, recipes, *source, arguments.frame);
    } catch (const Error& error) {
      progress.clear();
      print_problem(std::string("left out: ") + error.what());
    }
    // An output that fails is no fault of the picture's, and ends the work.
    if (computed) use(i, runner.on_host(computed->result), computed->input.shape().size());
    written += computed ? 1 : 0;
    progress.show(i + 1);
  }
  if (written > 0) plan.commit();
  if (written < pictures.size())
    throw Error(fmt::format("{}: {} of {} pictures written; mend or remove those named above",
                            arguments.output.string(), written, pictures.size()));
}

}  // namespace

void write_each_result(Arguments arguments, const engine::Recipes& recipes) {
  const fs::path inside =
      fs::weakly_canonical(fs::absolute(arguments.output)).lexically_relative(fs::canonical(arguments.input));
  if (!inside.empty() && *inside.begin() != "..")
    throw UsageError(fmt::format("{}: the results would lie among their inputs; choose a folder outside {}",
                                 arguments.output.string(), arguments.input.string()));
  const std::vector<std::string> pictures = pictures_of(arguments);
  const std::vector<fs::path> outputs =
      result_names(pictures, arguments.output, arguments.values_only ? ".npy" : ".png");
  io::OutputPlan plan(outputs, arguments.inputs());
  compute_each(arguments, recipes, pictures, plan,
               [&](std::size_t picture, const Result& result, Size input) {
                 io::write_result(plan.open_next(outputs[picture]), result, input);
               });
}

void write_joined_tables(Arguments arguments, const engine::Recipes& recipes) {
  const std::vector<std::string> pictures = pictures_of(arguments);
  io::OutputPlan plan({arguments.output}, arguments.inputs());
  io::OutputFile& file = plan.open(arguments.output);
  if (recipes.back().parameters.result_kind()->csv_content() == CsvContent::boxes) {
    file.write(io::detections_header);
    compute_each(arguments, recipes, pictures, plan,
                 [&](std::size_t picture, const Result& result, Size /*input*/) {
                   io::write_detections(file, pictures[picture], 0, detections_in(result.outputs.front()));
                 });
    return;
  }
  bool has_header = false;
  compute_each(arguments, recipes, pictures, plan,
               [&](std::size_t picture, const Result& result, Size /*input*/) {
                 std::string table;
                 result.kind->write_table(result, [&](std::string_view text) { table += text; });
                 const std::vector<std::string_view> lines = split(table, '\n');
                 if (!std::exchange(has_header, true))
                   file.write(fmt::format("{},filename\n", lines.front()));
                 const std::string name = io::csv_text(pictures[picture]);
                 for (const std::string_view line : std::span(lines).subspan(1)) {
                   if (!line.empty()) file.write(fmt::format("{},{}\n", line, name));
                 }
               });
}

}  // namespace ks::app
