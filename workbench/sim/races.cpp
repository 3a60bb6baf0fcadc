#include "workbench/sim/races.h"

#include <algorithm>

namespace ks::workbench {

void Ordering::barrier(Block& block) {
  block.last_barrier = ++clock_;
  block.fence_before_barrier = block.last_fence;
  if (!released_words_.empty())
    block.acquired =
        std::max(block.acquired, std::ranges::max(block.threads, {}, &Block::Thread::acquired).acquired);
}

void Ordering::synchronise(Block& block, Warp& warp, LaneMask lanes) {
  ++clock_;
  std::uint32_t acquired = 0;
  for_each_lane(lanes, [&](int lane) {
    acquired = std::max(acquired, block.threads[warp.first_thread + lane].acquired);
  });
  for_each_lane(lanes, [&](int lane) { block.threads[warp.first_thread + lane].acquired = acquired; });
  if (lanes == warp.present) {
    warp.all_synced = clock_;
    return;
  }
  // Each of these lanes learns what any of them knew.
  warp.synced.resize(warp_size);
  Lanes<std::uint32_t> known{};
  for_each_lane(lanes, [&](int lane) {
    std::ranges::transform(known, warp.synced[lane], known.begin(), std::ranges::max);
    known[lane] = clock_;
  });
  for_each_lane(lanes, [&](int lane) { warp.synced[lane] = known; });
}

void Ordering::fence(Block& block, const Warp& warp, LaneMask lanes) {
  block.last_fence = ++clock_;
  for_each_lane(lanes, [&](int lane) {
    Block::Thread& thread = block.threads[warp.first_thread + lane];
    thread.fenced = clock_;
    thread.barrier_before_fence = block.last_barrier;
  });
}

void Ordering::release(const Block& block, std::uint32_t thread, std::uint64_t address) {
  const Block::Thread& releasing = block.threads[thread];
  if (releasing.fenced == 0 && block.fence_before_barrier == 0) return;
  released_words_.insert(address);
  released_threads_[first_thread(block) + thread] = releasing.fenced;
  std::uint32_t& of_block = released_blocks_[block.number];
  of_block = std::max({of_block, releasing.barrier_before_fence, block.fence_before_barrier});
}

void Ordering::acquire(Block& block, std::uint32_t thread, std::uint64_t address) {
  if (!released_words_.empty() && released_words_.contains(address))
    block.threads[thread].acquired = ++clock_;
}

bool Ordering::is_released(const Touch& touch, const Block& block, std::uint32_t reader) const {
  const auto covers = [&](const auto& released, std::uint32_t key) {
    const auto found = released.find(key);
    return found != released.end() && touch.clock < found->second;
  };
  return touch.clock < std::max(block.acquired, block.threads[reader].acquired) &&
         (covers(released_threads_, touch.thread) ||
          covers(released_blocks_, touch.thread / threads_per_block_));
}

}  // namespace ks::workbench
