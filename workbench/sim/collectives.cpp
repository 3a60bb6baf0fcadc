// Instructions that the lanes of a warp, or the warps of a block, take together.

#include <algorithm>

#include "workbench/ptx/addresses.h"
#include "workbench/sim/multiprocessor.h"

namespace ks::workbench {
namespace {

// A warp that has finished is null, and has none.
std::span<Warp::Group> groups_of(Warp* warp) {
  return warp != nullptr ? std::span(warp->groups) : std::span<Warp::Group>();
}

bool names_lanes(Op op) {
  return op == Op::shuffle || op == Op::vote || op == Op::match || op == Op::warp_barrier;
}

// The lanes that each lane names as taking part.
Lanes<std::uint32_t> members_of(const Instruction& instruction, const Warp& warp) {
  return warp.registers.read<std::uint32_t>(instruction.inputs().back());
}

// The lane from which a shuffle takes its value, or nothing if that lies outside the lane's segment.
std::optional<int> shuffle_source(Mode mode, int lane, std::uint32_t operand, std::uint32_t bounds) {
  const int by = static_cast<int>(operand & 31);
  const int segment = static_cast<int>(bounds >> 8 & 31);
  const int limit = (lane & segment) | (static_cast<int>(bounds & 31) & ~segment);
  if (mode == Mode::up) return lane - by >= limit ? std::optional(lane - by) : std::nullopt;
  int source = (lane & segment) | (by & ~segment);
  if (mode == Mode::down) source = lane + by;
  if (mode == Mode::butterfly) source = lane ^ by;
  return source <= limit ? std::optional(source) : std::nullopt;
}

std::uint32_t vote_result(Mode mode, LaneMask voters, LaneMask in_favour) {
  if (mode == Mode::ballot) return in_favour;
  const bool holds =
      mode == Mode::any ? in_favour != 0 : in_favour == voters || (mode == Mode::uniform && in_favour == 0);
  return holds ? 1 : 0;
}

LaneMask lanes_equal_to(const Lanes<std::uint64_t>& values, int lane, LaneMask among) {
  LaneMask equal = 0;
  for_each_lane(among, [&](int other) { equal |= values[other] == values[lane] ? lane_bit(other) : 0; });
  return equal;
}

}  // namespace

bool Multiprocessor::awaits_lanes(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  if (!names_lanes(instruction.op)) return false;
  const Lanes<std::uint32_t> members = members_of(instruction, warp);
  LaneMask named = 0;
  for_each_lane(lanes & ~warp.released, [&](int lane) { named |= members[lane]; });
  warp.released &= ~lanes;
  return (named & warp.alive & ~lanes) != 0;
}

// Once no other lane can come, those that wait go on. Lanes may meet at different calls.
bool Multiprocessor::release_awaiting_lanes(Warp& warp) {
  if (std::ranges::count(warp.groups, State::sleeping, &Warp::Group::state) > 0) return false;
  LaneMask synchronising = 0;
  for (Warp::Group& group : warp.groups) {
    if (group.state != State::awaiting_lanes) continue;
    group.state = State::ready;
    warp.released |= group.lanes;
    const Instruction& instruction = program_.code[group.pc];
    (instruction.op == Op::warp_barrier ? synchronising : warp.offering) |= group.lanes;
    const Lanes<std::uint64_t> values = warp.registers.read_any(instruction.in[0]);
    for_each_lane(group.lanes, [&](int lane) { warp.offers[lane] = values[lane]; });
  }
  if (checks_ && synchronising != 0) ordering_.synchronise(*block_, warp, synchronising);
  return std::ranges::count(warp.groups, State::ready, &Warp::Group::state) > 0;
}

void Multiprocessor::pass_warp_barrier(Warp& warp, const Lanes<std::uint32_t>& members, LaneMask lanes) {
  for (LaneMask rest = checks_ ? lanes : 0; rest != 0;) {
    const LaneMask together = (members[std::countr_zero(rest)] | lane_bit(std::countr_zero(rest))) & rest;
    ordering_.synchronise(*block_, warp, together);
    rest &= ~together;
  }
}

bool Multiprocessor::is_in_space(std::uint64_t address, Space space) const {
  const std::uint32_t array = array_at(address);
  return array < state_.arrays.size() && state_.arrays[array] != nullptr &&
         state_.arrays[array]->info.space == space;
}

void Multiprocessor::run_across_warp(const Instruction& instruction, Warp& warp, LaneMask lanes) {
  const Lanes<std::uint32_t> members =
      names_lanes(instruction.op) ? members_of(instruction, warp) : Lanes<std::uint32_t>{};
  const LaneMask elsewhere = warp.offering & ~lanes;
  if (warp.released == 0) warp.offering = 0;
  if (instruction.op == Op::warp_barrier) return pass_warp_barrier(warp, members, lanes);
  Lanes<std::uint64_t> values = warp.registers.read_any(instruction.in[0]);
  const auto operands = warp.registers.read<std::uint32_t>(instruction.in[1]);
  const auto bounds = warp.registers.read<std::uint32_t>(instruction.in[2]);
  LaneMask in_favour = warp.registers.holding(instruction.in[0]) & lanes;
  for_each_lane(elsewhere, [&](int lane) {
    values[lane] = warp.offers[lane];
    in_favour |= (values[lane] & 1) << lane;
  });
  Lanes<std::uint64_t> results{};
  Lanes<std::uint64_t> flags{};
  Lanes<int> sources{};
  for_each_lane(lanes, [&](int lane) {
    const LaneMask partners = members[lane] & (lanes | elsewhere);
    sources[lane] = lane;
    if (instruction.op == Op::shuffle) {
      const std::optional<int> source = shuffle_source(instruction.mode, lane, operands[lane], bounds[lane]);
      sources[lane] = source.value_or(lane);
      flags[lane] = static_cast<std::uint64_t>(source.has_value());
      // What an idle lane gives is undefined, and here 0.
      results[lane] = ((lanes | partners) & lane_bit(sources[lane])) != 0 ? values[sources[lane]] : 0;
    } else if (instruction.op == Op::vote) {
      results[lane] = vote_result(instruction.mode, partners, partners & in_favour);
    } else if (instruction.op == Op::match) {
      const LaneMask equal = lanes_equal_to(values, lane, partners);
      flags[lane] = static_cast<std::uint64_t>(equal == partners);
      results[lane] = instruction.mode == Mode::any || equal == partners ? equal : 0;
    } else if (instruction.op == Op::is_in_space) {
      results[lane] = static_cast<std::uint64_t>(is_in_space(values[lane], instruction.space));
    } else {
      results[lane] = instruction.op == Op::clock ? block_->instructions : lanes;
    }
  });
  if (checks_) shuffle_unset(instruction, warp, lanes, sources);
  warp.registers.write_any(instruction.out[0], results, lanes);
  if (instruction.output_count > 1) warp.registers.write_any(instruction.out[1], flags, lanes);
}

// Lets the block go on if all of its threads that are left wait at a barrier.
bool Multiprocessor::release_barrier() {
  int waiting = 0;
  int in_favour = 0;
  for (const std::unique_ptr<Warp>& warp : block_->warps) {
    for (const Warp::Group& group : groups_of(warp.get())) {
      if (group.state != State::at_barrier) return false;
      waiting += std::popcount(group.lanes);
      in_favour += std::popcount(group.lanes & warp->registers.holding(program_.code[group.pc].in[0]));
    }
  }
  if (checks_) check_barrier();
  for (const std::unique_ptr<Warp>& warp : block_->warps) {
    for (Warp::Group& group : groups_of(warp.get())) {
      const Instruction& barrier = program_.code[group.pc++];
      group.state = State::ready;
      if (barrier.output_count == 0) continue;
      const bool holds = barrier.mode == Mode::bit_and ? in_favour == waiting : in_favour > 0;
      warp->registers.fill(barrier.out[0], barrier.mode == Mode::count ? in_favour : static_cast<int>(holds),
                           group.lanes);
      clear_unset(barrier, *warp, group.lanes);
    }
  }
  return true;
}

void Multiprocessor::check_barrier() {
  struct Place {
    ThreadId first;
    std::uint32_t threads = 0;
  };
  std::map<std::uint32_t, Place> places;
  std::uint32_t waiting = 0;
  std::optional<std::uint32_t> gone;
  for (std::uint32_t index = 0; index < block_->warps.size(); ++index) {
    Warp* warp = block_->warps[index].get();
    if (!gone && (warp == nullptr || warp->alive != warp->present))
      gone = index * warp_size + (warp == nullptr ? 0 : std::countr_one(warp->alive));
    for (const Warp::Group& group : groups_of(warp)) {
      places.try_emplace(group.pc, Place{thread_id(*warp, std::countr_zero(group.lanes))})
          .first->second.threads += std::popcount(group.lanes);
      waiting += std::popcount(group.lanes);
    }
  }
  ordering_.barrier(*block_);
  if (places.size() == 1 && !gone) return;
  const bool diverges = places.size() > 1;
  const FindingKind kind = diverges ? FindingKind::divergent_barrier : FindingKind::skipped_barrier;
  const auto& [pc, place] = *places.begin();
  const auto& [other_pc, other] = *places.rbegin();
  for (Block::Thread& thread : block_->threads) thread.marks |= bit_of(kind);
  if (Evidence* evidence =
          evidence_.count(kind, program_.code[pc].line, diverges ? program_.code[other_pc].line : 0, 0)) {
    evidence->thread = place.first;
    evidence->other_thread = diverges ? other.first : ThreadId{state_.pass, block_->number, gone.value_or(0)};
    evidence->offset = diverges ? other.threads : threads_per_block_ - waiting;
  }
}

}  // namespace ks::workbench
