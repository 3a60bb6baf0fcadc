#pragma once

#include "gpu/runtime/runtime.h"

namespace ks::gpu {

// Every variant starts its kernels here, so that the schedule that is shown is the one that ran.
template <class... Formal, class... Actual>
void launch(void (*kernel)(Formal...), const Launch& shape, const Actual&... arguments) {
  const dim3 grid(shape.grid.width, shape.grid.height);
  const dim3 block(shape.block.width, shape.block.height);
  kernel<<<grid, block, shape.shared_bytes>>>(arguments...);
  check_launch(reinterpret_cast<const void*>(kernel), shape);
}

}  // namespace ks::gpu
