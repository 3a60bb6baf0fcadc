#include "tests/support/memory_in_use.h"

#include <glad/gl.h>
#include <malloc.h>

#include "gpu/gpu.h"
#include "tests/support/support.h"

// Null unless a sanitizer has taken the place of malloc.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes();

namespace ks::test {
namespace {

std::size_t heap_bytes() {
  if (__sanitizer_get_current_allocated_bytes != nullptr) return __sanitizer_get_current_allocated_bytes();
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

// OpenGL has no list of them, but drivers count names up from 1.
std::int64_t gl_objects() {
  constexpr GLuint last_name = 200'000;
  std::int64_t count = 0;
  for (GLuint name = 1; name <= last_name; ++name)
    count += glIsTexture(name) + glIsBuffer(name) + glIsFramebuffer(name) + glIsVertexArray(name) +
             glIsProgram(name);
  return count;
}

}  // namespace

MemoryInUse memory_in_use() {
  return {static_cast<std::int64_t>(heap_bytes()), gl_objects(),
          gpu_is_required() ? static_cast<std::int64_t>(gpu::memory_use().used) : 0};
}

}  // namespace ks::test
