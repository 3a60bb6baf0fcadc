#pragma once

#include "app/session/jobs/job.h"
#include "ui/model/scene.h"

namespace ks::app {

// Starts CUDA without holding up the first frame, and keeps the facts about the processors.
class GpuWatch {
 public:
  explicit GpuWatch(UiQueue& queue);

  const ui::Machine& machine() const { return machine_; }

  bool cuda_started() const { return cuda_started_; }
  // Records the GPU's status. Waits for CUDA to start, if need be.
  void note_cuda_started();
  // Returns true once, when a GPU that was available is no longer.
  bool notice_loss();
  // Reads the GPU's memory use in the background, a few times a second at most.
  void read_memory_use();

 private:
  ui::Machine machine_;
  bool cuda_started_ = false;
  std::chrono::steady_clock::time_point memory_read_;
  Job job_;
};

}  // namespace ks::app
