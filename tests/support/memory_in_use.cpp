#include "tests/support/memory_in_use.h"

#include <glad/gl.h>
#include <malloc.h>

#include "gpu/gpu.h"
#include "tests/support/support.h"

#ifndef _WIN32
// Null unless a sanitizer has taken the place of malloc.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes();
#endif

namespace ks::test {
namespace {

std::size_t heap_bytes() {
#ifdef _WIN32
  std::size_t bytes = 0;
  for (_HEAPINFO block{}; _heapwalk(&block) == _HEAPOK;)
    bytes += block._useflag == _USEDENTRY ? block._size : 0;
  return bytes;
#else
  if (__sanitizer_get_current_allocated_bytes != nullptr) return __sanitizer_get_current_allocated_bytes();
#if __GLIBC_PREREQ(2, 33)
  const struct mallinfo2 heap = mallinfo2();
#else  // the Linux download is built against 2.28
  const struct mallinfo heap = mallinfo();
#endif
  return heap.uordblks + heap.hblkhd;
#endif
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
