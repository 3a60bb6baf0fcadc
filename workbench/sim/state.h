#pragma once

#include <atomic>
#include <cstdlib>
#include <mutex>

#include "workbench/sim/arithmetic.h"
#include "workbench/sim/simulation.h"

// What the simulator keeps of arrays, warps, blocks and a launch while they run.
namespace ks::workbench {

// Zeros that take memory only where they are touched.
template <class Value>
class Zeroed {
 public:
  Zeroed() = default;
  explicit Zeroed(std::size_t count) : values_(static_cast<Value*>(std::calloc(count + 1, sizeof(Value)))) {
    if (!values_) throw std::bad_alloc();
  }

  explicit operator bool() const { return values_ != nullptr; }
  Value* data() const { return values_.get(); }
  Value& operator[](std::size_t index) const { return values_.get()[index]; }

 private:
  struct Free {
    void operator()(Value* values) const { std::free(values); }
  };
  std::unique_ptr<Value, Free> values_;
};

// An access, as the search for races remembers it.
struct Touch {
  std::uint32_t clock;   // 0 for none
  std::uint32_t thread;  // within the launch
  std::uint16_t line;
  bool is_volatile;
  bool is_flag;  // made to be read with no barrier: a volatile store after a fence
};

// Two reads by different threads are enough to find a write that races with any, and so are two atomics.
struct Cell {
  Touch write;
  std::array<Touch, 2> atomics;
  std::array<Touch, 2> reads;
};

struct Array {
  std::uint32_t number = 0;
  ArrayInfo info{};
  unsigned grain = 0;  // a stamp or a cell stands for 2 to this power of bytes

  // Of global and constant arrays, and parameters:
  Zeroed<std::byte> data{};
  bool is_written = true;
  Zeroed<std::uint32_t> stamps{};  // with checks: the last writer, numbered from 1 through all passes
  Zeroed<Cell> cells{};            // only where threads of this launch are known to share elements
  std::uint32_t uses = 0;          // in this launch, a bit for each kind of access

  // Of a shared array:
  std::size_t first_cell = 0;  // among its block's
};

// What earlier attempts at a run have learnt. Blocks run side by side, and with cheap checks, until one of
// them finds that this will not do; the run then starts again.
struct Precautions {
  std::set<int> in_order;                           // passes
  std::set<std::pair<int, std::uint32_t>> tracked;  // the passes and global arrays that need cells
  std::set<std::uint32_t> bytewise;                 // arrays that are not reached by whole elements
};

struct StartAgain {};

inline Access access_of(const Instruction& instruction) {
  if (instruction.op == Op::atomic) return Access::atomic;
  return instruction.op == Op::store ? Access::store : Access::load;
}

// Where a value that was never written came from.
struct Origin {
  int line = 0;
  const Array* array = nullptr;  // null for a variable
  std::uint32_t offset = 0;
};

// The origin of a variable that has not been read yet.
inline constexpr std::uint32_t no_origin = UINT32_MAX - 2;

struct Warp {
  // Lanes that are at one instruction.
  struct Group {
    enum class State : std::uint8_t { ready, sleeping, awaiting_lanes, at_barrier };

    std::uint32_t pc;
    LaneMask lanes;
    State state = State::ready;
  };

  explicit Warp(std::uint32_t slots) : registers(slots) {}

  Registers registers;
  std::uint32_t first_thread = 0;  // within its block
  LaneMask present = 0;
  LaneMask alive = 0;
  LaneMask released = 0;  // may pass their warp-wide instruction without the lanes that it names
  LaneMask offering = 0;  // of those, the ones that shuffle or vote, perhaps in another branch
  Lanes<std::uint64_t> offers{};
  std::vector<Group> groups;
  std::vector<std::byte> local;  // lane after lane

  // A loop that only polls memory sleeps, so that whoever it waits for can run.
  bool has_polled = false;
  bool has_written = false;
  int idle_turns = 0;

  // With checks:
  bool has_unset = false;
  std::vector<LaneMask> unset;                // for each slot
  std::vector<Lanes<std::uint32_t>> origins;  // of those lanes, among the block's
  std::vector<std::uint32_t>
      local_origins;             // of each byte: 0 if never written, 1 if set, or else 2 + its origin
  std::uint32_t all_synced = 0;  // the clock of the last __syncwarp of all lanes
  std::vector<Lanes<std::uint32_t>> synced;  // of each pair of lanes, once only some have synchronised
};

struct Block {
  struct Thread {
    std::uint16_t marks = 0;
    std::int64_t first_input = -1;  // offsets in `in`
    std::int64_t last_input = -1;
    std::uint32_t fenced = 0;  // the clocks of its last fence, and of the barrier before that
    std::uint32_t barrier_before_fence = 0;
    std::uint32_t acquired = 0;
  };

  std::uint32_t number = 0;
  std::vector<std::unique_ptr<Warp>> warps{};  // null once finished
  std::uint32_t started_warps = 0;
  std::uint64_t instructions = 0;
  std::uint32_t outermost_loop = UINT32_MAX;  // the first instruction of those that ran near the budget's end
  int loop_line = 0;
  bool has_written = false;  // in this turn
  std::vector<std::byte> shared{};
  std::vector<Thread> threads{};
  std::vector<std::pair<std::uint32_t, std::uint32_t>> written_pixels{};  // and their threads
  std::vector<Origin> origins{};
  std::string printed{};

  Zeroed<Cell> cells{};  // of shared memory; those older than `started` are another block's
  std::uint32_t started = 0;
  std::uint32_t last_barrier = 0;
  std::uint32_t last_fence = 0;
  std::uint32_t fence_before_barrier = 0;
  std::uint32_t acquired = 0;
};

// What the workers of one launch share.
struct LaunchState {
  const KernelLaunch& launch;
  const SimulationOptions& options;
  Simulation& result;
  Precautions& precautions;
  int pass = 0;
  std::uint32_t first_stamp = 1;
  bool in_order = false;
  std::vector<Array*> arrays{};          // by number
  std::vector<Arithmetic> arithmetic{};  // for each instruction
  std::uint32_t shared_bytes = 0;
  std::size_t shared_cells = 0;
  std::uint64_t budget = block_budget;
  std::size_t max_waiting_blocks = 1;  // that may wait for others at a time, as on a GPU

  std::atomic<std::uint32_t> next_block = 0;
  std::atomic<std::uint32_t> end_block = 0;  // lowered to stop the blocks after one that has stopped the run
  std::atomic<std::uint64_t> instructions = 0;
  std::atomic<bool> abandoned = false;
  std::mutex mutex{};  // of `precautions`
};

}  // namespace ks::workbench
