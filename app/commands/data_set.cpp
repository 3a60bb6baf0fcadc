#include "app/commands/data_set.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "app/commands/image_list.h"
#include "app/commands/memory_log.h"
#include "app/commands/progress.h"
#include "app/engine/in_order.h"
#include "cpu/bands.h"
#include "io/input_file.h"
#include "io/open_source.h"

namespace ks::app {
namespace {

namespace fs = std::filesystem;

void check_outputs(const Arguments& arguments, const ImageList& images) {
  std::vector<fs::path> outputs = io::DescriptorTable::files_of(arguments.output);
  if (!arguments.memory_log.empty()) {
    const auto place = [](const fs::path& path) { return fs::weakly_canonical(fs::absolute(path)); };
    if (std::ranges::count(outputs, place(arguments.memory_log), place) > 0)
      throw UsageError(fmt::format("{}: the memory log would replace the rows; choose another name",
                                   arguments.memory_log.string()));
    outputs.push_back(arguments.memory_log);
  }
  for (const fs::path& output : outputs) {
    std::error_code missing;
    if (!fs::exists(output, missing)) continue;
    if (arguments.input == "-") io::refuse_to_replace("/dev/stdin", output);
    for (std::size_t i = 0; i < images.size(); ++i) io::refuse_to_replace(images[i].path, output);
  }
}

// Each thread decodes, computes and formats whole images, and the calling one writes their rows in order.
class DataSetWriter {
 public:
  DataSetWriter(const Arguments& arguments, const Recipes& recipes, const ImageList& images)
      : arguments_(arguments),
        recipes_(recipes),
        recipe_(recipes.front()),
        images_(images),
        table_(arguments.output),
        log_(arguments.memory_log),
        progress_(images.size(), "images") {}

  // Returns how many rows there are.
  std::size_t write() {
    const int cores = arguments_.threads > 0 ? arguments_.threads : cpu::available_threads();
    const int threads = static_cast<int>(std::min<std::size_t>(cores, images_.size()));
    // With spare slots, one slow image does not hold up the other threads.
    slots_.resize(std::size_t{4} * threads);
    const auto new_maker = [&]() -> InOrder::Take {
      return [this, runner = std::make_shared<Runner>(cores / threads)](std::size_t item) {
        make(*runner, item);
      };
    };
    InOrder{images_.size(), threads, slots_.size(), new_maker, [this](std::size_t item) { use(item); }}.run();
    progress_.clear();
    if (table_.rows() == 0) return 0;
    log_.note_freed(images_[images_.size() - 1].name);
    log_.flush();
    table_.commit();
    log_.commit();
    return table_.rows();
  }

 private:
  struct Slot {
    io::DescriptorRow row;
    std::vector<std::string> warnings;
    std::string problem;  // why the image is left out, if it is
  };

  Buffer decode(const fs::path& path, BufferPool& pool, Slot& slot) const {
    const std::unique_ptr<FrameSource> source = io::open_source(path, arguments_.reading);
    const SourceInfo& info = source->info();
    slot.warnings = info.warnings;
    io::naming_file(path, [&] {
      if (arguments_.frame >= info.frames)
        throw Error(fmt::format("there is no frame {}; the last is {}", arguments_.frame, info.frames - 1));
      check_suits(recipes_, info.size);
    });
    return source->read(arguments_.frame, recipe_.colour(), pool);
  }

  // What goes wrong after decoding is not the image's fault, and ends the command.
  void make(Runner& runner, std::size_t item) {
    const io::DataSetImage image = images_[item];
    Slot& slot = slots_[item % slots_.size()];
    slot.warnings.clear();
    slot.problem.clear();
    Processor& processor = runner.processor(recipe_.variant->memory());
    Buffer picture;
    try {
      picture = decode(image.path, processor.host_pool(), slot);
    } catch (const Error& error) {
      slot.problem = error.what();
      return;
    }

    Computed computed;
    Buffer descriptor;
    double transfer_milliseconds = 0;
    if (recipe_.variant->memory() == Memory::host) {
      computed = ChainRunner().compute(runner, recipes_, picture);
      descriptor = computed.result.outputs.front();
    } else {
      const std::scoped_lock lock(gpu_);
      log_.watch(image.name, processor.pool(), [&] {
        const Buffer uploaded = processor.pool().take(picture.shape());
        transfer_milliseconds = processor.time([&] { processor.upload(picture, uploaded); });
        computed = ChainRunner().compute(runner, recipes_, uploaded);
        transfer_milliseconds +=
            processor.time([&] { descriptor = processor.download(computed.result.outputs.front()); });
      });
    }
    table_.format(slot.row, image, computed.input.shape().size(), descriptor, computed.milliseconds / 1000,
                  transfer_milliseconds / 1000);
  }

  void use(std::size_t item) {
    const Slot& slot = slots_[item % slots_.size()];
    const io::DataSetImage image = images_[item];
    if (!slot.warnings.empty() || !slot.problem.empty()) progress_.clear();
    for (const std::string& warning : slot.warnings) print_warning(image.path, warning);
    if (slot.problem.empty()) {
      table_.append(slot.row, image);
    } else if (images_.size() == 1) {
      throw Error(slot.problem);
    } else {
      print_problem("left out: " + slot.problem);
    }
    progress_.show(item + 1);
  }

  const Arguments& arguments_;
  const Recipes& recipes_;
  const Recipe& recipe_;  // the first
  const ImageList& images_;
  io::DescriptorTable table_;
  MemoryLog log_;
  Progress progress_;
  std::vector<Slot> slots_;
  std::mutex gpu_;  // one image at a time, so that the times and the log are each image's own
};

}  // namespace

bool is_data_set(const Arguments& arguments, const Parameters& parameters) {
  if (!std::holds_alternative<GlyphField>(parameters.operation().presentation(parameters))) return false;
  std::error_code missing;
  const bool has_many = arguments.input == "-" || fs::is_directory(arguments.input, missing);
  if (io::extension_of(arguments.output) == ".csv" ||
      (has_many && io::DescriptorTable::is_table_name(arguments.output)))
    return true;
  if (arguments.input == "-")
    throw UsageError("a list of images gives rows; end the output's name in .csv or .npy");
  if (!arguments.memory_log.empty())
    throw UsageError("--memory-log goes with rows; write a .csv, or a .npy of a folder");
  return false;
}

void write_data_set(const Arguments& arguments, const Recipes& recipes) {
  const Recipe& recipe = recipes.back();
  const Parameters& parameters = recipe.parameters;
  // A --resize that does not suit would otherwise be blamed on each image.
  if (parameters.operation().input_size(parameters) != Size{})
    io::naming_file(arguments.input,
                    [&] { parameters.operation().outputs(parameters, recipe.prepared_shape({})); });
  const ImageList images(arguments.input);
  check_outputs(arguments, images);
  if (!arguments.memory_log.empty() && recipe.variant->memory() == Memory::host)
    print_warning(arguments.memory_log,
                  fmt::format("{} uses no GPU memory, so the log has no rows", recipe.variant->name));

  const std::size_t rows = DataSetWriter(arguments, recipes, images).write();
  const std::string output = arguments.output.string();
  if (rows == 0)
    throw Error(fmt::format("{}: not written, since none of the {} images could be used; see above", output,
                            images.size()));
  const std::string summary = fmt::format("{}: {} of {} images written", output, rows, images.size());
  if (rows < images.size()) throw Error(summary + "; mend or remove those named above");
  if (rows > 1) print_problem(summary);
}

}  // namespace ks::app
