#pragma once

#include <filesystem>

#include "workbench/model/diagnostic.h"
#include "workbench/model/report.h"
#include "workbench/model/results.h"

namespace ks::app {

// All that `kernel` has found out.
struct KernelOutcome {
  std::vector<workbench::Diagnostic> diagnostics{};
  std::string guessed_launch{};
  workbench::Report report{};
  std::optional<workbench::Agreement> agreement{};
  int compare_line = 0;
  std::optional<workbench::GpuTimes> gpu{};
};

// The findings go to standard error, as a compiler's do. The rest goes to standard output.
void print_outcome(const KernelOutcome& outcome, const std::filesystem::path& file, bool as_json);

}  // namespace ks::app
