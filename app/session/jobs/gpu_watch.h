#pragma once

#include "app/session/jobs/job.h"
#include "ui/model/scene.h"

namespace ks::app {

// Starts CUDA without holding up the first frame, and keeps the scene's facts about the GPU.
class GpuWatch {
 public:
  GpuWatch(ui::Scene& scene, UiQueue& queue);

  bool cuda_started() const { return cuda_started_; }
  // Waits for that, if need be.
  void note_cuda_started();
  // In the background, and a few times a second at most.
  void read_memory_use();

 private:
  ui::Scene& scene_;
  bool cuda_started_ = false;
  std::chrono::steady_clock::time_point memory_read_;
  Job job_;
};

}  // namespace ks::app
