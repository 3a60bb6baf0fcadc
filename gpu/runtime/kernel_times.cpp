#include "gpu/runtime/kernel_times.h"

#include <set>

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

void load_kernel(const void* kernel) {
  thread_local std::set<const void*> loaded;
  if (!loaded.insert(kernel).second) return;
  const Stopwatch loading;
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, kernel), "loading a kernel");
  setup_times().load += loading.milliseconds();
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
