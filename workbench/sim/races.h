#pragma once

#include <unordered_map>
#include <unordered_set>

#include "workbench/sim/state.h"

namespace ks::workbench {

// Knows which accesses of a launch are ordered: by a barrier, by __syncwarp, or by a fence and an atomic. One
// clock counts these events.
//
// Fences are modelled by time alone: what a thread did before a fence and an atomic is visible to any thread
// that later reads a word which was released so. It may be another word, so a race between two locks goes
// unseen.
class Ordering {
 public:
  explicit Ordering(std::uint32_t threads_per_block) : threads_per_block_(threads_per_block) {}

  void start(Block& block) { block.started = block.last_barrier = ++clock_; }
  void barrier(Block& block);
  void synchronise(Block& block, Warp& warp, LaneMask lanes);
  void fence(Block& block, const Warp& warp, LaneMask lanes);
  // For an atomic or volatile access by that thread of the block.
  void release(const Block& block, std::uint32_t thread, std::uint64_t address);
  void acquire(Block& block, std::uint32_t thread, std::uint64_t address);

  std::uint32_t clock() const { return clock_; }
  std::uint32_t first_thread(const Block& block) const { return block.number * threads_per_block_; }

  // Whether the access is over before that lane's present one.
  bool is_before(const Touch& touch, const Block& block, const Warp& warp, int lane, bool in_shared) const {
    const std::uint32_t in_block = touch.thread - first_thread(block);
    if (touch.clock < block.last_barrier && (in_shared || touch.clock == 0 || in_block < threads_per_block_))
      return true;
    const std::uint32_t other_lane = in_block - warp.first_thread;
    if (in_block < threads_per_block_ && other_lane < warp_size &&
        (static_cast<int>(other_lane) == lane || touch.clock < warp.all_synced ||
         (!warp.synced.empty() && touch.clock < warp.synced[lane][other_lane])))
      return true;
    return !released_words_.empty() && is_released(touch, block, warp.first_thread + lane);
  }

 private:
  bool is_released(const Touch& touch, const Block& block, std::uint32_t reader) const;

  std::uint32_t threads_per_block_;
  std::uint32_t clock_ = 0;
  std::unordered_set<std::uint64_t> released_words_;
  // The clocks before which a thread's, or a block's, accesses have been released.
  std::unordered_map<std::uint32_t, std::uint32_t> released_threads_;
  std::unordered_map<std::uint32_t, std::uint32_t> released_blocks_;
};

}  // namespace ks::workbench
