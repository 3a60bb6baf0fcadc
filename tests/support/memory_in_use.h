#pragma once

#include <cstdint>

namespace ks::test {

struct MemoryInUse {
  std::int64_t heap_bytes = 0;  // with a software driver, also OpenGL's
  std::int64_t gl_objects = 0;
  std::int64_t gpu_bytes = 0;  // of all programs, and so 0 unless the tests have the GPU to themselves
};

// It needs an OpenGL context.
MemoryInUse memory_in_use();

}  // namespace ks::test
