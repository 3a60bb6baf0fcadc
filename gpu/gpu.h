#pragma once

#include <memory>
#include <span>
#include <string>

#include "core/image/processor.h"
#include "core/op/variant_table.h"

// This header and interop.h are all that other folders see, and need no CUDA header.
namespace ks::gpu {

struct Status {
  bool available = false;
  std::string name{};                // the GPU's name, if it is available
  std::string unavailable_reason{};  // why the GPU is not available, if it is not
};

// The first call starts CUDA, which can take seconds. Any thread may call it. A fault that kills CUDA's
// context makes the GPU unavailable for the rest of the process.
const Status& status();

// The CUDA variants, which are listed even where they cannot run.
const VariantTable& variant_table();

// The functions below may be used only if the GPU is available.

// A processor's work goes to the calling thread's stream, so each thread needs its own processor.
std::unique_ptr<Processor> make_processor();

struct MemoryUse {
  std::size_t used = 0;  // bytes, by all programs
  std::size_t total = 0;
};
MemoryUse memory_use();

}  // namespace ks::gpu
