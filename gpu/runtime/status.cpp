#include <fmt/core.h>

#include <atomic>

#include "core/base/error.h"
#include "gpu/gpu.h"
#include "gpu/runtime/pixel_kernels.h"
#include "gpu/runtime/runtime.h"

namespace ks::gpu {
namespace {

Status start_cuda() {
  int driver = 0;
  check(cudaDriverGetVersion(&driver), "asking for the driver");
  if (driver == 0) return {.unavailable_reason = "no NVIDIA driver is installed"};

  int devices = 0;
  const cudaError_t found = cudaGetDeviceCount(&devices);
  if (found == cudaErrorInsufficientDriver) {
    return {.unavailable_reason = fmt::format("the NVIDIA driver serves CUDA {}, and this build needs {}",
                                              driver / 1000, CUDART_VERSION / 1000)};
  }
  if (found == cudaErrorNoDevice) return {.unavailable_reason = "no NVIDIA GPU was found"};
  check(found, "looking for a GPU");

  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, 0), "asking about the GPU");
  const std::string name = static_cast<const char*>(properties.name);
  if (!has_kernels_for_device()) {
    return {.unavailable_reason = fmt::format("this build has no code for the {} (compute capability {}.{})",
                                              name, properties.major, properties.minor)};
  }
  return {.available = true, .name = name};
}

std::atomic<const Status*>& lost_status() {
  static std::atomic<const Status*> lost = nullptr;
  return lost;
}

}  // namespace

void note_context_lost(const char* cause) {
  static const Status lost{.unavailable_reason = fmt::format(
                               "CUDA has stopped ({}); restart KernelScope to use the GPU again", cause)};
  lost_status() = &lost;
}

const Status& status() {
  if (const Status* lost = lost_status()) return *lost;
  static const Status found = []() -> Status {
    try {
      return start_cuda();
    } catch (const Error& error) {
      return {.unavailable_reason = error.what()};
    }
  }();
  return found;
}

MemoryUse memory_use() {
  std::size_t free = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&free, &total), "asking about GPU memory");
  return {.used = total - free, .total = total};
}

}  // namespace ks::gpu
