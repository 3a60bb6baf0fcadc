#pragma once

#include "workbench/sim/state.h"

namespace ks::workbench {

// Writes down what one warp does, and what its block stores in shared memory.
class Tracer {
 public:
  Tracer(Trace& trace, ThreadId thread) : trace_(trace) { trace.thread = thread; }

  bool follows(const Block& block) const { return block.number == trace_.thread.block; }
  bool follows(const Block& block, const Warp& warp) const {
    return follows(block) && static_cast<int>(warp.first_thread / warp_size) == trace_.warp();
  }

  // Before an instruction of the followed warp.
  void note_instruction(const Instruction& instruction, std::uint32_t pc, const Warp& warp, LaneMask lanes);
  // After an access by any warp. `memory` is where the array lies.
  void note_access(const Instruction& instruction, const Block& block, const Warp& warp, const Array& array,
                   const std::byte* memory, const Request& request, LaneMask faulty,
                   const Lanes<std::uint64_t>& addresses);

 private:
  std::size_t index_of(const Array& array);

  Trace& trace_;
  std::map<std::uint32_t, std::size_t> indices_;
  std::uint32_t last_pc_ = 0;
  std::size_t accesses_ = 0;
};

}  // namespace ks::workbench
