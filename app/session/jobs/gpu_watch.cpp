#include "app/session/jobs/gpu_watch.h"

#include "gpu/gpu.h"
#include "platform/process.h"

namespace ks::app {

GpuWatch::GpuWatch(UiQueue& queue) : job_(queue) {
  machine_.cpu_name = platform::cpu_model_name();
  job_.start([](const Job::Progress&) { gpu::status(); },
             [this](const std::string& /*failure*/) { note_cuda_started(); });
}

void GpuWatch::note_cuda_started() {
  cuda_started_ = true;
  machine_.gpu_name = gpu::status().name;
  machine_.why_no_gpu = gpu::status().unavailable_reason;
}

bool GpuWatch::notice_loss() {
  if (machine_.gpu_name.empty() || gpu::status().available) return false;
  note_cuda_started();
  return true;
}

void GpuWatch::read_memory_use() {
  const auto now = std::chrono::steady_clock::now();
  if (machine_.gpu_name.empty() || now - memory_read_ < std::chrono::milliseconds(250)) return;
  memory_read_ = now;
  job_.start(
      [this](const Job::Progress& progress) {
        progress.post([this, use = gpu::memory_use()] {
          constexpr double megabyte = 1 << 20;
          machine_.gpu_used_megabytes = static_cast<double>(use.used) / megabyte;
          machine_.gpu_total_megabytes = static_cast<double>(use.total) / megabyte;
        });
      },
      [](const std::string& /*failure*/) {});  // a GPU that fails is reported by the previews
}

}  // namespace ks::app
