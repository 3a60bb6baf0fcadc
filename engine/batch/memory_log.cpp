#include "engine/batch/memory_log.h"

#include <fmt/core.h>

#include "io/formats/csv.h"

namespace ks::engine {

MemoryLog::MemoryLog(io::OutputFile* file, Measure measure) : file_(file), measure_(measure) {
  if (file_ != nullptr) file_->write("filename,Label,Used Memory (MB),Free Memory (MB),Total Memory (MB)\n");
}

void MemoryLog::watch(const std::string& image, const BufferPool& pool, const std::function<void()>& work) {
  const int allocations = pool.allocations();
  const gpu::MemoryUse before = file_ != nullptr ? measure_() : gpu::MemoryUse{};
  work();
  if (file_ == nullptr || pool.allocations() == allocations) return;
  write_row(image, "before allocating", before);
  write_row(image, "after allocating", measure_());
  has_allocated_ = true;
}

void MemoryLog::note_freed(const std::string& last_image) {
  if (has_allocated_) write_row(last_image, "after freeing", measure_());
}

void MemoryLog::write_row(const std::string& image, std::string_view moment, gpu::MemoryUse memory) {
  if (file_ == nullptr) return;
  const auto megabytes = [](std::size_t bytes) { return static_cast<double>(bytes) / (1 << 20); };
  file_->write(fmt::format("{},{},{:.2f},{:.2f},{:.2f}\n", io::csv_text(image), moment,
                           megabytes(memory.used), megabytes(memory.total - memory.used),
                           megabytes(memory.total)));
}

}  // namespace ks::engine
