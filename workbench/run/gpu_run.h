#pragma once

#include "workbench/run/examine.h"

// A user's kernel on the GPU. It runs in the helper program, which is started again after a fault.
namespace ks::workbench {

inline constexpr std::chrono::seconds gpu_deadline(10);

// Empty if there is a GPU. The first call waits for its driver to start.
const std::string& why_no_gpu();

struct GpuResult {
  Buffer output;  // in the kernel's own form
  std::string gpu_name;
  double milliseconds = 0;
  double copy_milliseconds = 0;  // of copying `in` within the GPU, if the run was timed
};

enum class GpuTiming : std::uint8_t { one_run, warm };

// Throws Error if the kernel faults or takes longer than the deadline, and as `compile` does.
GpuResult run_on_gpu(const KernelRun& run, GpuTiming timing,
                     std::chrono::milliseconds deadline = gpu_deadline);

}  // namespace ks::workbench
