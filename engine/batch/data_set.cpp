#include "engine/batch/data_set.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "core/results/descriptor_files.h"
#include "engine/batch/in_order.h"
#include "engine/batch/memory_log.h"
#include "io/file/input_file.h"
#include "io/source/open_source.h"

namespace ks::engine {
namespace {

namespace fs = std::filesystem;

// Each thread decodes, computes and formats whole images, and the calling thread writes their rows in order.
class DataSetWriter {
 public:
  DataSetWriter(const DataSetTask& task, io::OutputPlan& plan, const OnImage& on_image)
      : task_(task),
        on_image_(on_image),
        recipe_(task.recipes.front()),
        table_(plan, task.output),
        log_(plan.open_if_named(task.memory_log)) {}

  // Returns how many rows there are.
  std::size_t write() {
    const int cores = thread_count(task_.threads);
    const int threads = static_cast<int>(std::min<std::size_t>(cores, task_.images.size()));
    // With spare slots, one slow image does not hold up the other threads.
    slots_.resize(std::size_t{4} * threads);
    const auto new_maker = [&]() -> InOrder::Take {
      return [this, runner = std::make_shared<Runner>(cores / threads)](std::size_t item) {
        make(*runner, item);
      };
    };
    InOrder{task_.images.size(), threads, slots_.size(), new_maker, [this](std::size_t item) { use(item); }}
        .run();
    if (table_.rows() == 0) return 0;
    log_.note_freed(task_.images[task_.images.size() - 1].name);
    table_.finish();
    return table_.rows();
  }

 private:
  struct Slot : ImageOutcome {
    io::DescriptorRow row;
  };

  Buffer decode(const fs::path& path, BufferPool& pool, Slot& slot) const {
    const std::unique_ptr<FrameSource> source = io::open_source(path, task_.reading, task_.stop);
    source->stop_on(task_.stop);
    const SourceInfo& info = source->info();
    slot.warnings = info.warnings;
    io::naming_file(path, [&] {
      if (task_.frame >= info.frames)
        throw Error(fmt::format("there is no frame {}; the last is {}", task_.frame, info.frames - 1));
      check_suits(task_.recipes, info.size);
    });
    return source->read(task_.frame, recipe_.colour(), pool);
  }

  // What goes wrong after decoding is not the image's fault, and ends the work.
  void make(Runner& runner, std::size_t item) {
    const io::DataSetImage image = task_.images[item];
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
      computed = compute_chain(runner, task_.recipes, picture);
      descriptor = runner.on_host(computed.result.outputs.front());
    } else {
      const std::scoped_lock lock(gpu_);
      log_.watch(image.name, processor.pool(), [&] {
        const Buffer uploaded = processor.pool().take(picture.shape());
        transfer_milliseconds = processor.time([&] { processor.upload(picture, uploaded); });
        computed = compute_chain(runner, task_.recipes, uploaded);
        transfer_milliseconds +=
            processor.time([&] { descriptor = runner.on_host(computed.result.outputs.front()); });
      });
    }
    table_.format(slot.row, image, computed.input.shape().size(), computed.result.kind, descriptor,
                  computed.milliseconds / 1000, transfer_milliseconds / 1000);
  }

  void use(std::size_t item) {
    const Slot& slot = slots_[item % slots_.size()];
    const io::DataSetImage image = task_.images[item];
    if (slot.problem.empty()) table_.append(slot.row, image);
    on_image_(item, slot);
  }

  const DataSetTask& task_;
  const OnImage& on_image_;
  const Recipe& recipe_;  // the first of the chain
  io::DescriptorTable table_;
  MemoryLog log_;
  std::vector<Slot> slots_;
  std::mutex gpu_;  // one image at a time, so that the times and the log are each image's own
};

}  // namespace

std::size_t write_rows(const DataSetTask& task, const OnImage& on_image) {
  std::vector<fs::path> outputs = descriptor_files(task.output);
  outputs.push_back(task.memory_log);
  io::OutputPlan plan(outputs, task.other_inputs);
  for (std::size_t i = 0; i < task.images.size(); ++i) plan.protect(task.images[i].path);
  const std::size_t rows = DataSetWriter(task, plan, on_image).write();
  if (rows == 0)
    throw Error(fmt::format("{}: not written, since none of the {} images could be used",
                            task.output.string(), task.images.size()));
  plan.commit();
  return rows;
}

}  // namespace ks::engine
