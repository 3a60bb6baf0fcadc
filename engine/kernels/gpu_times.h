#pragma once

#include "workbench/model/results.h"
#include "workbench/run/examine.h"

namespace ks::engine {

struct TimedOnGpu {
  Buffer output;
  workbench::GpuTimes times;
};

// Runs the kernel on the GPU, and times it beside its built-in twin's CUDA variants and a plain copy.
// `simulated` is the simulator's output, and may be null. Throws as workbench::run_on_gpu does.
TimedOnGpu time_on_gpu(const workbench::KernelRun& run, const Buffer& simulated);

}  // namespace ks::engine
