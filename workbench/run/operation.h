#pragma once

#include "workbench/run/examine.h"

// A user's kernel as an operation like any other, with a field for each slider.
namespace ks::workbench {

inline constexpr std::string_view simulator_variant = "simulator";
inline constexpr std::string_view gpu_variant = "gpu";

// Returns at once, for any text: the file is compiled when the operation first runs.
OperationRef make_kernel_operation(KernelFile file);
// The name that such an operation has. No built-in one has it.
std::string operation_name(const KernelFile& file);

// Null for another kind of operation.
std::shared_ptr<const UserKernel> kernel_of(const Operation& operation);
// A run of a kernel's operation with those values.
KernelRun run_of(const Parameters& parameters, const Buffer& picture, int threads,
                 const std::stop_token& stop);

// A kernel's output as it is shown.
Buffer shown_picture(const Buffer& output);

}  // namespace ks::workbench
