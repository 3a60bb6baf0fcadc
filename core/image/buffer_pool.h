#pragma once

#include <memory>

#include "core/image/buffer.h"

namespace ks {

// Hands out buffers, and reuses the memory of those that nobody holds any more.
// A buffer may be dropped on any thread, and may outlive its pool.
class BufferPool {
 public:
  using Allocate = std::byte* (*)(std::size_t);
  using Free = void (*)(std::byte*) noexcept;

  explicit BufferPool(Memory memory = Memory::host, Allocate allocate = allocate_host, Free free = free_host);
  BufferPool(BufferPool&&) = default;
  BufferPool& operator=(BufferPool&&) = delete;
  ~BufferPool();

  // The values of the returned buffer are undefined.
  Buffer take(const Shape& shape);
  // How often the pool has had to ask for new memory.
  int allocations() const;

 private:
  class Blocks;

  Memory memory_;
  std::shared_ptr<Blocks> blocks_;
};

}  // namespace ks
