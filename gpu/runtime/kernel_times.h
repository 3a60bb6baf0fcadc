#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/timing.h"
#include "gpu/runtime/runtime.h"

// Telling a kernel's own time from what it costs to start it.
namespace ks::gpu {

// What the calling thread has spent on loading kernels and on allocating.
Timing& setup_times();

// While one exists, each kernel that its thread records into a graph is followed by an event.
class KernelMarks {
 public:
  KernelMarks();
  KernelMarks(const KernelMarks&) = delete;
  KernelMarks& operator=(const KernelMarks&) = delete;
  ~KernelMarks();

  // Ends the step of that name. The first mark only starts the clock.
  static void mark(std::string_view name);
  // The steps of the graph's last replay, which must have ended.
  std::vector<TimedStep> steps() const;

 private:
  std::vector<std::pair<std::string, Event>> marks_;
};

}  // namespace ks::gpu
