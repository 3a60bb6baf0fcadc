#include "core/image/buffer_pool.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <vector>

namespace ks {

class BufferPool::Blocks {
 public:
  Blocks(Allocate allocate, Free free) : allocate_(allocate), free_(free) {}

  std::byte* lend(std::size_t bytes) {
    std::byte* idle = lend_idle(bytes);
    return idle != nullptr ? idle : lend_new(bytes);
  }

  void take_back(const std::byte* start) {
    {
      const std::scoped_lock lock(mutex_);
      std::ranges::find(blocks_, start, [](const Block& block) { return block.start.get(); })->lent = false;
    }
    if (closed_) free_idle_blocks(0);
  }

  // One small buffer that outlives its pool must not keep all the other blocks.
  void close() {
    closed_ = true;
    free_idle_blocks(0);
  }

  int allocations() {
    const std::scoped_lock lock(mutex_);
    return allocations_;
  }

 private:
  struct Block {
    std::unique_ptr<std::byte, Free> start;
    std::size_t bytes = 0;
    std::int64_t last_request = 0;
    bool lent = false;
  };

  // Lends the smallest idle block that fits. Returns null if there is none.
  std::byte* lend_idle(std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    ++requests_;
    Block* best = nullptr;
    for (Block& block : blocks_) {
      if (!block.lent && block.bytes >= bytes && (best == nullptr || block.bytes < best->bytes))
        best = &block;
    }
    if (best == nullptr) return nullptr;
    best->lent = true;
    best->last_request = requests_;
    return best->start.get();
  }

  // Freeing device memory stalls the GPU, so stale blocks are freed only here, where allocating stalls it
  // anyway. Both happen outside the lock, or the window's thread would wait for them when it drops a buffer.
  std::byte* lend_new(std::size_t bytes) {
    constexpr int requests_until_stale = 16;
    free_idle_blocks(requests_until_stale);
    std::unique_ptr<std::byte, Free> start(nullptr, free_);
    try {
      start.reset(allocate_(bytes));
    } catch (const std::exception&) {
      free_idle_blocks(0);
      start.reset(allocate_(bytes));
    }
    const std::scoped_lock lock(mutex_);
    ++allocations_;
    return blocks_.emplace_back(Block{std::move(start), bytes, requests_, true}).start.get();
  }

  void free_idle_blocks(int least_age) {
    std::vector<Block> idle;  // declared first, so that the blocks are freed after unlocking
    const std::scoped_lock lock(mutex_);
    for (Block& block : blocks_) {
      if (!block.lent && requests_ - block.last_request >= least_age) idle.push_back(std::move(block));
    }
    std::erase_if(blocks_, [](const Block& block) { return !block.start; });
  }

  Allocate allocate_;
  Free free_;
  std::atomic<bool> closed_ = false;
  std::mutex mutex_;
  std::vector<Block> blocks_;
  std::int64_t requests_ = 0;
  int allocations_ = 0;
};

BufferPool::BufferPool(Memory memory, Allocate allocate, Free free)
    : memory_(memory), blocks_(std::make_shared<Blocks>(allocate, free)) {}

BufferPool::~BufferPool() {
  if (blocks_) blocks_->close();
}

Buffer BufferPool::take(const Shape& shape) {
  std::byte* block = blocks_->lend(Buffer::storage_for(shape));
  return {shape, memory_, {block, [blocks = blocks_](const std::byte* start) { blocks->take_back(start); }}};
}

int BufferPool::allocations() const {
  return blocks_->allocations();
}

}  // namespace ks
