#pragma once

#include "workbench/model/report.h"

// All that one warp does, line by line.
namespace ks::workbench {

using LaneMask = std::uint32_t;

struct TracedAccess {
  std::size_t array = 0;  // in Trace::arrays
  Access access = Access::load;
  int bytes = 0;        // of each lane
  LaneMask lanes = 0;   // that take part
  LaneMask faulty = 0;  // of those, the ones that are out of bounds or misaligned
  std::array<std::int64_t, warp_size> offsets{};
  std::array<std::uint64_t, warp_size> values{};  // read or written; of a vector, its first 8 bytes
  int cost = 0;  // sectors of global memory, or the degree of a bank conflict
};

// A store to shared memory by any thread of the warp's block.
struct SharedWrite {
  std::size_t array = 0;
  std::uint32_t offset = 0;
  std::uint32_t thread = 0;
  int bytes = 0;
  std::uint64_t value = 0;
  std::int64_t input_offset = -1;  // of the last byte of `in` that the thread read before, if any
};

struct TraceStep {
  int line = 0;
  LaneMask active = 0;
  LaneMask finished = 0;
  bool at_barrier = false;
  std::vector<TracedAccess> accesses{};
  std::size_t shared_writes = 0;  // how many of the trace's have happened when the next step begins
};

struct Trace {
  static constexpr std::size_t max_steps = 20'000;
  static constexpr std::size_t max_accesses = 20'000;
  static constexpr std::size_t max_shared_writes = 500'000;

  ThreadId thread{};
  Pass pass{};
  LaneMask lanes = 0;  // that the warp has
  std::vector<ArrayInfo> arrays{};
  std::vector<TraceStep> steps{};
  std::vector<SharedWrite> shared_writes{};
  bool is_cut = false;  // at one of the limits

  int lane() const { return static_cast<int>(thread.thread % warp_size); }
  int warp() const { return static_cast<int>(thread.thread / warp_size); }
};

}  // namespace ks::workbench
