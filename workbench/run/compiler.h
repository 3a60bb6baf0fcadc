#pragma once

#include <memory>
#include <stop_token>

#include "core/op/kernel_file.h"
#include "workbench/ptx/program.h"
#include "workbench/source/directives.h"

namespace ks::workbench {

// The optimiser hides faults and blames the wrong line, so errors come from a debug build. Pictures and costs
// come from the optimised one, which is what a GPU runs.
enum class BuildKind : std::uint8_t { optimised, debug };

struct Build {
  std::string ptx;
  Module module;
  std::vector<Diagnostic> warnings{};
  std::vector<std::string> kernels{};  // of each launch, as the PTX names it
};

// Compiles in the helper program. An optimised build holds the probe too. Throws SourceError for a fault of
// the file, Error if the compiler cannot run, and Cancelled.
Build compile(const KernelFile& file, const Directives& directives, BuildKind kind,
              const std::stop_token& stop);

}  // namespace ks::workbench
