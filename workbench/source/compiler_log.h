#pragma once

#include "core/op/kernel_file.h"
#include "workbench/model/diagnostic.h"

namespace ks::workbench {

// NVRTC's errors and warnings, each at a line of the file, and reworded where they would mislead.
std::vector<Diagnostic> diagnostics_in(std::string_view log, const KernelFile& file);

}  // namespace ks::workbench
