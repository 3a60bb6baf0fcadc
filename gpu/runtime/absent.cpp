// What the GPU folder is in a build without CUDA.
#include "core/base/error.h"
#include "gpu/gpu.h"
#include "gpu/runtime/interop.h"

namespace ks::gpu {

const Status& status() {
  static const Status absent{.why_not = KS_NO_CUDA_REASON};
  return absent;
}

std::unique_ptr<Processor> make_processor() {
  throw Error(status().why_not);
}

MemoryUse memory_use() {
  throw Error(status().why_not);
}

std::unique_ptr<SharedWithGl> share_texture(unsigned /*name*/) {
  throw Error(status().why_not);
}

std::unique_ptr<SharedWithGl> share_buffer(unsigned /*name*/) {
  throw Error(status().why_not);
}

}  // namespace ks::gpu
