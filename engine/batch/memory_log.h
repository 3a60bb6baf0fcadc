#pragma once

#include "gpu/gpu.h"
#include "io/file/output_file.h"

namespace ks::engine {

// Logs the GPU's memory use around each allocation. Without a file it does nothing. One thread may use it
// at a time.
class MemoryLog {
 public:
  using Measure = gpu::MemoryUse (*)();

  explicit MemoryLog(io::OutputFile* file, Measure measure = gpu::memory_use);

  // Writes two rows if the work made the pool ask for memory.
  void watch(const std::string& image, const BufferPool& pool, const std::function<void()>& work);
  // Writes a row if anything was allocated.
  void note_freed(const std::string& last_image);

 private:
  void write_row(const std::string& image, std::string_view moment, gpu::MemoryUse memory);

  io::OutputFile* file_;
  Measure measure_;
  bool has_allocated_ = false;
};

}  // namespace ks::engine
