#include "workbench/sim/tracer.h"

#include <cmath>
#include <utility>

#include "workbench/ptx/addresses.h"

namespace ks::workbench {

// A step ends when the line or the lanes change, or a loop turns. Jumps and moves belong to no line that a
// reader would know, so they begin none.
void Tracer::note_instruction(const Instruction& instruction, std::uint32_t pc, const Warp& warp,
                              LaneMask lanes) {
  std::vector<TraceStep>& steps = trace_.steps;
  const bool is_glue = (instruction.op == Op::branch && instruction.guard == Reg{}) ||
                       (instruction.op == Op::exit && lanes != warp.alive);
  if (trace_.is_cut || is_glue) return;
  trace_.lanes = warp.present;
  const bool has_turned =
      pc <= std::exchange(last_pc_, pc) && !steps.empty() && !steps.back().accesses.empty();
  if (steps.empty() || steps.back().line != instruction.line || steps.back().active != lanes ||
      steps.back().at_barrier || has_turned || instruction.op == Op::barrier) {
    trace_.is_cut = steps.size() >= Trace::max_steps || accesses_ >= Trace::max_accesses;
    if (trace_.is_cut) return;
    steps.push_back({instruction.line,
                     lanes,
                     warp.present & ~warp.alive,
                     instruction.op == Op::barrier,
                     {},
                     trace_.shared_writes.size()});
  }
}

std::size_t Tracer::index_of(const Array& array) {
  const auto [entry, is_new] = indices_.try_emplace(array.number, trace_.arrays.size());
  if (is_new) trace_.arrays.push_back(array.info);
  return entry->second;
}

void Tracer::note_access(const Instruction& instruction, const Block& block, const Warp& warp,
                         const Array& array, const std::byte* memory, const Request& request, LaneMask faulty,
                         const Lanes<std::uint64_t>& addresses) {
  const Space space = array.info.space;
  if (!follows(block) || trace_.is_cut || space == Space::parameter || (space == Space::local && faulty == 0))
    return;
  TracedAccess access{index_of(array), access_of(instruction), request.bytes, request.lanes | faulty, faulty};
  for_each_lane(access.lanes, [&](int lane) {
    access.offsets[lane] = static_cast<std::int64_t>(addresses[lane] - address_of(array.number));
  });
  for_each_lane(space == Space::local ? 0 : request.lanes, [&](int lane) {
    std::memcpy(&access.values[lane], memory + request.offsets[lane], std::min(request.bytes, 8));
    if (space != Space::shared || access.access == Access::load) return;
    const std::uint32_t thread = warp.first_thread + lane;
    trace_.shared_writes.push_back({access.array, request.offsets[lane], thread, request.bytes,
                                    access.values[lane], block.threads[thread].last_input});
  });
  trace_.is_cut = trace_.shared_writes.size() >= Trace::max_shared_writes;
  if (trace_.steps.empty()) return;
  trace_.steps.back().shared_writes = trace_.shared_writes.size();
  if (!follows(block, warp)) return;
  if (space == Space::global) access.cost = sectors_of(request).touched;
  if (space == Space::shared)
    access.cost = static_cast<int>(std::ceil(conflict_degree_of(request, array.info.base)));
  trace_.steps.back().accesses.push_back(access);
  ++accesses_;
}

}  // namespace ks::workbench
