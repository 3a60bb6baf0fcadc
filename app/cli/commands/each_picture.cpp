#include "app/cli/commands/each_picture.h"

#include <fmt/core.h>

#include <map>
#include <set>

#include "app/cli/processor_choice.h"
#include "app/cli/progress.h"
#include "core/base/text.h"
#include "engine/batch/in_order.h"
#include "io/file/input_file.h"
#include "io/file/output_plan.h"
#include "io/formats/csv.h"
#include "io/learning/boxes_file.h"
#include "io/pictures/readers.h"
#include "io/results/result_writer.h"
#include "io/source/open_source.h"
#include "platform/paths.h"

namespace ks::app {
namespace {

namespace fs = std::filesystem;

// What a command makes of each picture's result.
struct EachResult {
  std::function<std::string(std::size_t picture, const Result& result, Size input)> encode;  // on any thread
  std::function<void(std::size_t picture, std::string_view bytes)> write;                    // in order
};

struct Encoded {
  std::string bytes{};
  std::vector<std::string> warnings{};
  std::string problem{};
};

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

Encoded encode_picture(const Arguments& arguments, const engine::Recipes& recipes, engine::Runner& runner,
                       const fs::path& path, const std::function<std::string(const Result&, Size)>& encode) {
  Encoded encoded;
  engine::Computed computed;
  try {
    const std::unique_ptr<FrameSource> source = io::open_source(path, arguments.reading);
    arguments.check_has_frame(path, source->info());
    encoded.warnings = source->info().warnings;
    io::naming_file(path, [&] { engine::check_suits(recipes, source->info().size); });
    computed = engine::compute_frame(runner, recipes, *source, arguments.frame);
  } catch (const Error& error) {
    encoded.problem = error.what();
    return encoded;
  }
  // What fails from here on is no fault of the picture's, and ends the work.
  encoded.bytes = encode(runner.on_host(computed.result), computed.input.shape().size());
  return encoded;
}

// Each thread decodes, computes and encodes whole pictures.
void compute_each(const Arguments& arguments, const engine::Recipes& given,
                  const std::vector<std::string>& pictures, io::OutputPlan& plan, const EachResult& each) {
  for (const std::string& name : pictures) plan.protect(arguments.input / name);
  const engine::Recipes recipes =
      on_quickest_processor(arguments, given, arguments.input / pictures.front(), pictures.size());
  const int cores = engine::thread_count(arguments.threads);
  const int threads = static_cast<int>(std::min<std::size_t>(cores, pictures.size()));
  std::vector<Encoded> slots(threads + 2);
  const auto new_maker = [&]() -> engine::InOrder::Take {
    return [&, runner = std::make_shared<engine::Runner>(cores / threads)](std::size_t i) {
      slots[i % slots.size()] =
          encode_picture(arguments, recipes, *runner, arguments.input / pictures[i],
                         [&](const Result& result, Size input) { return each.encode(i, result, input); });
    };
  };
  Progress progress(pictures.size(), "images");
  std::size_t written = 0;
  const auto use = [&](std::size_t i) {
    const Encoded encoded = std::move(slots[i % slots.size()]);
    if (!encoded.warnings.empty() || !encoded.problem.empty()) progress.clear();
    for (const std::string& warning : encoded.warnings) print_warning(arguments.input / pictures[i], warning);
    encoded.problem.empty() ? each.write(i, encoded.bytes) : print_problem("left out: " + encoded.problem);
    written += encoded.problem.empty() ? 1 : 0;
    progress.show(i + 1);
  };
  engine::InOrder{pictures.size(), threads, slots.size(), new_maker, use}.run();
  if (written > 0) plan.commit();
  if (written < pictures.size())
    throw Error(fmt::format("{}: {} of {} pictures written; mend or remove those named above",
                            arguments.output.string(), written, pictures.size()));
}

}  // namespace

void write_each_result(Arguments arguments, const engine::Recipes& recipes) {
  if (platform::lies_within(arguments.input, arguments.output))
    throw UsageError(fmt::format("{}: the results would lie among their inputs; choose a folder outside {}",
                                 arguments.output.string(), arguments.input.string()));
  const std::vector<std::string> pictures = pictures_of(arguments);
  const std::vector<fs::path> outputs =
      result_names(pictures, arguments.output, arguments.values_only ? ".npy" : ".png");
  io::OutputPlan plan(outputs, arguments.inputs());
  const auto encode = [&](std::size_t picture, const Result& result, Size input) {
    std::string bytes;
    io::encode_result(outputs[picture], result, input, [&](std::string_view part) { bytes += part; });
    return bytes;
  };
  compute_each(arguments, recipes, pictures, plan, {encode, [&](std::size_t picture, std::string_view bytes) {
                                                      plan.open_next(outputs[picture]).write(bytes);
                                                    }});
}

void write_joined_tables(Arguments arguments, const engine::Recipes& recipes) {
  const std::vector<std::string> pictures = pictures_of(arguments);
  io::OutputPlan plan({arguments.output}, arguments.inputs());
  io::OutputFile& file = plan.open(arguments.output);
  // Each picture's table begins with the header.
  const auto encode = [&](std::size_t picture, const Result& result, Size /*input*/) {
    if (result.kind->csv_content() == CsvContent::boxes)
      return std::string(io::detections_header) +
             io::detection_rows(pictures[picture], 0, detections_in(result.outputs.front()));
    std::string own;
    result.kind->write_table(result, [&](std::string_view text) { own += text; });
    std::string table;
    for (const std::string_view line : split(own, '\n')) {
      if (!line.empty())
        table += fmt::format("{},{}\n", line, table.empty() ? "filename" : io::csv_text(pictures[picture]));
    }
    return table;
  };
  bool has_header = false;
  const auto write = [&](std::size_t /*picture*/, std::string_view table) {
    file.write(std::exchange(has_header, true) ? table.substr(table.find('\n') + 1) : table);
  };
  compute_each(arguments, recipes, pictures, plan, {encode, write});
}

}  // namespace ks::app
