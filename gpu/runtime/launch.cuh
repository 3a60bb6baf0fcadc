#pragma once

#include <cuda_runtime.h>

#include "gpu/runtime/runtime.h"

namespace ks::gpu {

// Every variant starts its kernels here, so that the schedule that is shown is the one that ran.
template <class... Formal, class... Actual>
void launch(void (*kernel)(Formal...), const Launch& shape, const Actual&... arguments) {
  const dim3 grid(shape.grid.width, shape.grid.height);
  const dim3 block(shape.block.width, shape.block.height);
  load_kernel(reinterpret_cast<const void*>(kernel));
  kernel<<<grid, block, shape.shared_bytes>>>(arguments...);
  check_launch(reinterpret_cast<const void*>(kernel), shape);
}

// From Hopper on, a kernel can begin while the last one still runs (programmatic dependent launch). The last
// one allows it with `let_next_kernel_begin`. The early one calls `wait_for_last_kernel` before it writes
// anything, or reads what the last one writes.
template <class... Formal, class... Actual>
void launch_early(void (*kernel)(Formal...), const Launch& shape, const Actual&... arguments) {
  if (!load_kernel(reinterpret_cast<const void*>(kernel)).can_begin_early)
    return launch(kernel, shape, arguments...);
  cudaLaunchAttribute early{};
  early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  early.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t config{dim3(shape.grid.width, shape.grid.height),
                                  dim3(shape.block.width, shape.block.height),
                                  static_cast<std::size_t>(shape.shared_bytes),
                                  cudaStreamPerThread,
                                  &early,
                                  1};
  static_cast<void>(cudaLaunchKernelEx(&config, kernel, arguments...));  // check_launch reads the status
  check_launch(reinterpret_cast<const void*>(kernel), shape);
}

__device__ inline void let_next_kernel_begin() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

__device__ inline void wait_for_last_kernel() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

}  // namespace ks::gpu
