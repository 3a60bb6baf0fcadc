// The search for races, and for values that were never written.
//
// Reading such a value is no fault yet. It is followed through registers and local memory, and reported if it
// reaches a store, a branch or an address.

#include <algorithm>

#include "workbench/ptx/addresses.h"
#include "workbench/sim/multiprocessor.h"

namespace ks::workbench {
namespace {

constexpr std::size_t max_origins = 1 << 20;  // of one block
constexpr std::uint32_t never_written = 0;
constexpr std::uint32_t is_set = 1;
constexpr std::uint32_t first_origin = 2;

std::uint32_t origin_of(const Warp& warp, Reg reg, int lane) {
  return warp.origins[reg.slot][lane];
}

bool is_unset(const Warp& warp, Reg reg, int lane) {
  return warp.has_unset && (warp.unset[reg.slot] & lane_bit(lane)) != 0;
}

}  // namespace

std::uint32_t Multiprocessor::new_origin(Origin origin) {
  std::vector<Origin>& origins = block_->origins;
  if (origins.size() < max_origins) origins.push_back(origin);
  return origins.size() - 1;
}

void Multiprocessor::set_unset(Warp& warp, Reg reg, int lane, std::uint32_t origin) const {
  if (warp.unset.empty()) {
    warp.unset.resize(program_.slots);
    warp.origins.resize(program_.slots);
  }
  warp.has_unset = true;
  warp.unset[reg.slot] |= lane_bit(lane);
  warp.origins[reg.slot][lane] = origin;
}

void Multiprocessor::clear_unset(const Instruction& instruction, Warp& warp, LaneMask lanes) {
  for (const Reg reg : instruction.outputs()) {
    if (warp.has_unset) warp.unset[reg.slot] &= ~lanes;
  }
}

// A variable counts as read by the first instruction that does more than move it.
void Multiprocessor::pass_on_unset(const Instruction& instruction, Warp& warp, LaneMask lanes) {
  const Reg to = instruction.out[0];
  LaneMask passed = 0;
  for (std::size_t i = 0; i < instruction.input_count; ++i) {
    const Reg from = instruction.in[i];
    LaneMask unset = warp.unset[from.slot] & lanes & ~passed;
    if (unset == 0) continue;
    const bool is_choice = instruction.op == Op::select && i < 2;
    if (is_choice) unset &= warp.registers.holding(instruction.in[2]) ^ (i == 0 ? 0 : all_lanes);
    std::optional<std::uint32_t> read_here;
    for_each_lane(unset, [&](int lane) {
      std::uint32_t origin = origin_of(warp, from, lane);
      if (origin == no_origin && instruction.op != Op::move && !is_choice)
        origin = *(read_here = read_here ? read_here : new_origin({instruction.line}));
      warp.origins[to.slot][lane] = origin;
    });
    passed |= unset;
  }
  warp.unset[to.slot] = (warp.unset[to.slot] & ~lanes) | passed;
}

// A shuffle only moves a value. A vote looks at it.
void Multiprocessor::shuffle_unset(const Instruction& instruction, Warp& warp, LaneMask lanes,
                                   const Lanes<int>& sources) {
  if (!warp.has_unset) return;
  const LaneMask unset = warp.unset[instruction.in[0].slot];
  const Lanes<std::uint32_t> origins = warp.origins[instruction.in[0].slot];
  if (instruction.op != Op::shuffle) report_unset(instruction, warp, instruction.in[0], lanes);
  clear_unset(instruction, warp, lanes);
  for_each_lane(instruction.op == Op::shuffle ? lanes : 0, [&](int lane) {
    if ((unset & lanes & lane_bit(sources[lane])) != 0)
      set_unset(warp, instruction.out[0], lane, origins[sources[lane]]);
  });
}

void Multiprocessor::report_unset(const Instruction& instruction, Warp& warp, Reg reg, LaneMask lanes) {
  for_each_lane(warp.unset[reg.slot] & lanes, [&](int lane) {
    const std::uint32_t origin = origin_of(warp, reg, lane);
    report_origin(origin == no_origin ? Origin{instruction.line} : block_->origins[origin], instruction, warp,
                  lane);
  });
}

void Multiprocessor::report_origin(const Origin& origin, const Instruction& use, const Warp& warp, int lane) {
  mark(warp, lane_bit(lane), FindingKind::uninitialised_read);
  Evidence* evidence = evidence_.count(FindingKind::uninitialised_read, origin.line, 0,
                                       origin.array != nullptr ? origin.array->number : 0);
  if (evidence == nullptr) return;
  evidence->thread = thread_id(warp, lane);
  evidence->offset = origin.offset;
  evidence->other_line = use.line;
  if (origin.array != nullptr) evidence->array = origin.array->info;
}

void Multiprocessor::check_access(const Instruction& instruction, Warp& warp, Array& array,
                                  const Request& request) {
  const Space space = array.info.space;
  if (space == Space::local) return check_local(instruction, warp, array, request);
  for (const Reg value : instruction.inputs().subspan(1)) {
    if (warp.has_unset) report_unset(instruction, warp, value, request.lanes);
  }
  clear_unset(instruction, warp, request.lanes);
  for_each_lane(instruction.is_volatile || instruction.op == Op::atomic ? request.lanes : 0, [&](int lane) {
    const std::uint64_t address = address_of(array.number) + request.offsets[lane];
    if (instruction.op != Op::store) ordering_.acquire(*block_, warp.first_thread + lane, address);
    if (instruction.op != Op::load) ordering_.release(*block_, warp.first_thread + lane, address);
  });
  const bool has_cells = space == Space::shared || array.cells;
  if (!has_cells && instruction.op == Op::load && array.is_written) return;
  if (request.bytes < 1 << array.grain)
    start_again([&](Precautions& precautions) { precautions.bytewise.insert(array.number); });

  LaneMask unwritten = has_cells ? check_cells(instruction, warp, array, request) : 0;
  if (space != Space::shared) unwritten = check_stamps(instruction, warp, array, request);
  if (instruction.op == Op::store || instruction.seeds_swap) return;
  for_each_lane(unwritten, [&](int lane) {
    const Origin origin{instruction.line, &array, request.offsets[lane]};
    if (instruction.op == Op::atomic) return report_origin(origin, instruction, warp, lane);
    const std::uint32_t number = new_origin(origin);
    for (const Reg to : instruction.outputs()) set_unset(warp, to, lane, number);
  });
}

void Multiprocessor::check_local(const Instruction& instruction, Warp& warp, const Array& array,
                                 const Request& request) {
  const std::size_t bytes = bits_of(instruction.type) / 8;
  clear_unset(instruction, warp, request.lanes);
  for_each_lane(request.lanes, [&](int lane) {
    std::uint32_t offset = request.offsets[lane];
    std::uint32_t* states =
        &warp.local_origins[lane * std::size_t{program_.local_bytes} + array.info.base + offset];
    if (instruction.op == Op::store) {
      for (const Reg from : instruction.inputs().subspan(1))
        states = std::fill_n(
            states, bytes, is_unset(warp, from, lane) ? first_origin + origin_of(warp, from, lane) : is_set);
      return;
    }
    // A struct is copied with its padding, so a value counts as unset only if none of its bytes is set.
    for (const Reg to : instruction.outputs()) {
      if (std::find(states, states + bytes, is_set) == states + bytes)
        set_unset(warp, to, lane,
                  *states == never_written ? new_origin({instruction.line, &array, offset})
                                           : *states - first_origin);
      states += bytes;
      offset += bytes;
    }
  });
}

// Returns the lanes that find nothing written. Without cells, a second writer in one launch calls for them.
LaneMask Multiprocessor::check_stamps(const Instruction& instruction, const Warp& warp, Array& array,
                                      const Request& request) {
  LaneMask unwritten = 0;
  const std::uint32_t first = state_.first_stamp + ordering_.first_thread(*block_) + warp.first_thread;
  for_each_lane(request.lanes, [&](int lane) {
    bool any_written = array.is_written;
    for (std::uint32_t& held :
         std::span(&array.stamps[request.offsets[lane] >> array.grain], request.bytes >> array.grain)) {
      const std::atomic_ref stamp(held);
      const std::uint32_t own = first + lane;
      std::uint32_t old = instruction.op == Op::store ? stamp.exchange(own, std::memory_order_relaxed)
                                                      : stamp.load(std::memory_order_relaxed);
      any_written |= old != 0;
      if (instruction.op == Op::store && !array.cells && old >= state_.first_stamp && old != own)
        start_again_tracking(array);
      if (instruction.op != Op::atomic) continue;
      if (!any_written && !state_.in_order) start_again_in_order();
      while (old < own && !stamp.compare_exchange_weak(old, own, std::memory_order_relaxed)) {
      }
    }
    if (!any_written) unwritten |= lane_bit(lane);
  });
  return unwritten;
}

namespace {

// Calls `check` with each earlier touch of the cell that this kind of access could race with.
template <class Check>
void for_each_rival(const Cell& cell, Access access, bool has_atomics, const Check& check) {
  check(cell.write, Access::store);
  if (has_atomics && access != Access::atomic) {
    for (const Touch& atomic : cell.atomics) check(atomic, Access::atomic);
  }
  if (access == Access::load) return;
  for (const Touch& read : cell.reads) check(read, Access::load);
}

template <class IsOver>
void note_touch(Cell& cell, const Instruction& instruction, Access access, const Touch& touch,
                const IsOver& is_over) {
  if (access == Access::load) {
    cell.reads[is_over(cell.reads[0]) ? 0 : 1] = touch;
    return;
  }
  // A thread that uses an atomic's result knows of the earlier ones, as the last block of a reduction does.
  if (instruction.output_count > 0) cell.atomics = {};
  (access == Access::store ? cell.write : cell.atomics[is_over(cell.atomics[0]) ? 0 : 1]) = touch;
}

}  // namespace

// Returns the lanes that find nothing written in shared memory.
LaneMask Multiprocessor::check_cells(const Instruction& instruction, Warp& warp, Array& array,
                                     const Request& request) {
  Block& block = *block_;
  const bool in_shared = array.info.space == Space::shared;
  Cell* cells = in_shared ? &block.cells[array.first_cell] : array.cells.data();
  const Access access = access_of(instruction);
  const std::uint32_t first_thread = ordering_.first_thread(block) + warp.first_thread;
  LaneMask unwritten = 0;
  for_each_lane(request.lanes, [&](int lane) {
    const std::uint32_t thread = warp.first_thread + lane;
    const Touch touch{ordering_.clock(), first_thread + lane, static_cast<std::uint16_t>(instruction.line),
                      instruction.is_volatile, instruction.is_volatile && block.threads[thread].fenced != 0};
    const auto is_over = [&](const Touch& other) {
      return ordering_.is_before(other, block, warp, lane, in_shared);
    };
    bool has_raced = false;
    const auto check = [&](const Touch& other, Access other_access) {
      if (!has_raced && !is_over(other))
        has_raced = report_race(instruction, warp, array, request, lane, other, other_access);
    };
    bool any_written = false;
    for (Cell& cell : std::span(&cells[request.offsets[lane] >> array.grain], request.bytes >> array.grain)) {
      const bool has_atomics = cell.atomics[0].clock >= (in_shared ? block.started : 1);
      any_written |= has_atomics || cell.write.clock >= block.started;
      if (instruction.seeds_swap) continue;
      for_each_rival(cell, access, has_atomics, check);
      note_touch(cell, instruction, access, touch, is_over);
    }
    if (!any_written) unwritten |= lane_bit(lane);
  });
  return unwritten;
}

// Returns false if the two accesses are no race after all.
bool Multiprocessor::report_race(const Instruction& instruction, Warp& warp, const Array& array,
                                 const Request& request, int lane, const Touch& other, Access other_access) {
  const Access access = access_of(instruction);
  const bool is_flag = instruction.is_volatile && block_->threads[warp.first_thread + lane].fenced != 0;
  // Polling a flag through volatile is how a thread waits for another.
  if (access == Access::load && instruction.is_volatile && (other_access == Access::atomic || other.is_flag))
    return false;
  if (other_access == Access::load && other.is_volatile && (access == Access::atomic || is_flag))
    return false;

  const ThreadId thread = thread_id(warp, lane);
  const ThreadId other_thread{state_.pass, other.thread / threads_per_block_,
                              other.thread % threads_per_block_};
  FindingKind kind = array.info.space == Space::shared ? FindingKind::shared_race : FindingKind::global_race;
  if (access == Access::store && other_access == Access::store &&
      writes_same_value(instruction, warp, array, request, lane, other)) {
    kind = FindingKind::same_value_write;
  } else if (instruction.is_volatile && other.is_volatile && other_thread.block == thread.block &&
             other_thread.thread / warp_size == thread.thread / warp_size) {
    kind = FindingKind::warp_synchronous;
  }
  mark(warp, lane_bit(lane), kind);
  if (other_thread.block == thread.block) block_->threads[other_thread.thread].marks |= bit_of(kind);
  if (Evidence* evidence = evidence_.count(kind, instruction.line, other.line, array.number))
    *evidence = {kind,       instruction.line, thread,       access,    request.bytes, request.offsets[lane],
                 other.line, other_thread,     other_access, array.info};
  return severity_of(kind) == Severity::error;
}

// The other write is in memory already, unless it is an earlier lane's of this very instruction.
bool Multiprocessor::writes_same_value(const Instruction& store, Warp& warp, const Array& array,
                                       const Request& request, int lane, const Touch& other) const {
  const std::uint32_t other_lane = other.thread - ordering_.first_thread(*block_) - warp.first_thread;
  const bool is_pending = other_lane < static_cast<std::uint32_t>(lane) &&
                          (request.lanes >> other_lane & 1) != 0 &&
                          request.offsets[other_lane] == request.offsets[lane];
  const std::size_t bytes = bits_of(store.type) / 8;
  const std::byte* stored = storage_of(array, warp) + request.offsets[lane];
  return std::ranges::all_of(store.inputs().subspan(1), [&](Reg from) {
    const Lanes<std::uint64_t> values = warp.registers.read_any(from);
    const void* earlier = is_pending ? static_cast<const void*>(&values[other_lane]) : stored;
    stored += bytes;
    return std::memcmp(earlier, &values[lane], bytes) == 0;
  });
}

}  // namespace ks::workbench
