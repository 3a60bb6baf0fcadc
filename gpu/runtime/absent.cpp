// What the GPU folder is in a build without CUDA.
#include "core/base/error.h"
#include "gpu/gpu.h"
#include "gpu/runtime/interop.h"

namespace ks::gpu {

const Status& status() {
  static const Status absent{.unavailable_reason = KS_NO_CUDA_REASON};
  return absent;
}

std::unique_ptr<Processor> make_processor() {
  throw Error(status().unavailable_reason);
}

MemoryUse memory_use() {
  throw Error(status().unavailable_reason);
}

std::unique_ptr<SharedWithGl> share_texture(unsigned /*name*/) {
  throw Error(status().unavailable_reason);
}

std::unique_ptr<SharedWithGl> share_buffer(unsigned /*name*/) {
  throw Error(status().unavailable_reason);
}

}  // namespace ks::gpu
