#include "gpu/runtime/kernel_times.h"

#include <map>

namespace ks::gpu {
namespace {

KernelMarks*& current_marks() {
  thread_local KernelMarks* marks = nullptr;
  return marks;
}

}  // namespace

Timing& setup_times() {
  thread_local Timing times;
  return times;
}

LoadedKernel load_kernel(const void* kernel) {
  thread_local std::map<const void*, LoadedKernel> loaded;
  if (const auto known = loaded.find(kernel); known != loaded.end()) return known->second;
  const Stopwatch loading;
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, kernel), "loading a kernel");
  setup_times().load += loading.milliseconds();
  // Code that was compiled for an older GPU has no wait in it, and graphs hold early launches from CUDA 12.3.
  return loaded[kernel] = {.can_begin_early = attributes.ptxVersion >= 90 && CUDART_VERSION >= 12030};
}

KernelMarks::KernelMarks() {
  current_marks() = this;
}

KernelMarks::~KernelMarks() {
  current_marks() = nullptr;
}

void KernelMarks::mark(std::string_view name) {
  if (current_marks() == nullptr) return;
  const Event& event = current_marks()->marks_.emplace_back(name, make_event()).second;
  // An external event becomes a node of the graph, and so takes its time at every replay.
  check(cudaEventRecordWithFlags(event.get(), cudaStreamPerThread, cudaEventRecordExternal), "timing");
}

std::vector<TimedStep> KernelMarks::steps() const {
  std::vector<TimedStep> steps;
  for (std::size_t i = 1; i < marks_.size(); ++i) {
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, marks_[i - 1].second.get(), marks_[i].second.get()), "timing");
    steps.push_back({marks_[i].first, milliseconds});
  }
  return steps;
}

}  // namespace ks::gpu
