#include "workbench/sim/multiprocessor.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/base/bytes.h"
#include "core/base/error.h"
#include "core/image/shape.h"
#include "workbench/ptx/addresses.h"

namespace ks::workbench {
namespace {

constexpr std::uint64_t instructions_between_checks = 50'000;

void park(Warp& warp, Warp::Group group) {
  if (group.lanes == 0) return;
  for (Warp::Group& other : warp.groups) {
    if (other.pc != group.pc || other.state != group.state) continue;
    other.lanes |= group.lanes;
    return;
  }
  warp.groups.push_back(group);
}

std::uint32_t special_value(Special which, const Pass& pass, std::uint32_t block, std::uint32_t thread) {
  const auto axis = [&](const Dim3& of, Special first) {
    return std::array{of.x, of.y, of.z}[static_cast<int>(which) - static_cast<int>(first)];
  };
  const LaneMask own = lane_bit(static_cast<int>(thread % warp_size));
  if (which <= Special::thread_z) return axis(pass.block.place_of(thread), Special::thread_x);
  if (which <= Special::block_size_z) return axis(pass.block, Special::block_size_x);
  if (which <= Special::block_z) return axis(pass.grid.place_of(block), Special::block_x);
  if (which <= Special::grid_size_z) return axis(pass.grid, Special::grid_size_x);
  return std::array{thread % warp_size, thread / warp_size, own,        own - 1,
                    own | (own - 1),    ~(own | (own - 1)), ~(own - 1), pass.dynamic_shared_bytes}
      [static_cast<int>(which) - static_cast<int>(Special::lane)];
}

template <class Item>
std::unique_ptr<Item> take_spare(std::vector<std::unique_ptr<Item>>& spares) {
  if (spares.empty()) return nullptr;
  std::unique_ptr<Item> item = std::move(spares.back());
  spares.pop_back();
  return item;
}

}  // namespace

Multiprocessor::Multiprocessor(LaunchState& state)
    : state_(state),
      program_(*state.launch.program),
      checks_(state.options.checks),
      threads_per_block_(state.launch.pass.block.count()),
      ordering_(threads_per_block_),
      activity_(state.options.costs ? program_.code.size() : 0) {
  if (state.options.traced && state.options.traced->pass == state.pass)
    tracer_.emplace(state.result.trace, *state.options.traced);
  for (const auto& [which, reg] : program_.specials) {
    std::vector<std::uint32_t>& values =
        special_values_.emplace_back(round_up<std::uint32_t>(threads_per_block_, warp_size));
    for (std::uint32_t thread = 0; thread < values.size(); ++thread)
      values[thread] = special_value(which, state.launch.pass, 0, thread);
  }
}

void Multiprocessor::run_blocks(std::chrono::steady_clock::time_point until) {
  try {
    while (!waiting_blocks_.empty() || std::chrono::steady_clock::now() < until) {
      throw_if_stopped(state_.options.stop);
      if (state_.abandoned) return;
      if (waiting_blocks_.size() < state_.max_waiting_blocks && state_.next_block < state_.end_block) {
        if (const std::uint32_t number = state_.next_block++; number < state_.end_block)
          waiting_blocks_.push_back(start_block(number));
      }
      if (waiting_blocks_.empty()) return;
      std::erase_if(waiting_blocks_, [this](std::unique_ptr<Block>& block) {
        if (run_block(*block) == Turn::waits_for_other_blocks) return false;
        finish_block(*block);
        spare_blocks_.push_back(std::move(block));
        return true;
      });
      if (!waiting_blocks_.empty() && !state_.in_order) start_again_in_order();
    }
  } catch (const BlockStopped&) {
    finish_block(*block_);
    waiting_blocks_.clear();
  }
}

std::unique_ptr<Block> Multiprocessor::start_block(std::uint32_t number) {
  std::unique_ptr<Block> block = take_spare(spare_blocks_);
  if (!block) block = std::make_unique<Block>(Block{.cells = Zeroed<Cell>(state_.shared_cells)});
  *block = {.number = number,
            .shared = std::move(block->shared),
            .threads = std::move(block->threads),
            .cells = std::move(block->cells)};
  block->warps.resize(divide_up<std::uint32_t>(threads_per_block_, warp_size));
  block->shared.assign(state_.shared_bytes, {});
  block->threads.assign(threads_per_block_, {});
  ordering_.start(*block);
  return block;
}

// Each warp runs until it waits. One that has finished leaves its registers, which are in the cache, to the
// next.
Multiprocessor::Turn Multiprocessor::run_block(Block& block) {
  block_ = &block;
  next_budget_check_ = 1000;
  for (int idle_turns = 0; idle_turns < 4;) {
    block.has_written = false;
    const std::uint64_t before = block.instructions;
    for (std::uint32_t index = 0; index < block.warps.size(); ++index) {
      std::unique_ptr<Warp>& warp = block.warps[index];
      if (index == block.started_warps) warp = start_warp(block.started_warps++);
      if (warp) run_warp(*warp);
      if (warp && warp->alive == 0) spare_warps_.push_back(std::move(warp));
    }
    const bool has_finished = std::ranges::all_of(block.warps, std::logical_not());
    idle_instructions_ =
        has_finished || block.has_written ? 0 : idle_instructions_ + block.instructions - before;
    if (has_finished) return Turn::finished;
    idle_turns = release_barrier() || block.has_written ? 0 : idle_turns + 1;
  }
  return Turn::waits_for_other_blocks;
}

void Multiprocessor::finish_block(Block& block) {
  const auto so_far = state_.instructions += block.instructions;
  if (so_far > state_.options.max_instructions)
    throw Error(fmt::format("the run is past the limit of {} million instructions; use a smaller picture",
                            state_.options.max_instructions / 1'000'000));
  if (!block.printed.empty()) printed_[block.number] = std::move(block.printed);
  if (tracer_ && tracer_->follows(block)) state_.end_block = 0;
  if (state_.result.output_marks.empty() ||
      std::ranges::count(block.threads, 0, &Block::Thread::marks) == std::ssize(block.threads))
    return;
  const auto add = [](std::uint16_t& pixel, std::uint16_t marks) {
    if (marks != 0) std::atomic_ref(pixel).fetch_or(marks, std::memory_order_relaxed);
  };
  for (const auto& [pixel, thread] : block.written_pixels) {
    add(state_.result.output_marks[pixel], block.threads[thread].marks);
    block.threads[thread].first_input = -1;
  }
  for (const Block::Thread& thread : block.threads) {
    if (thread.first_input >= 0)
      add(state_.result.input_marks[thread.first_input / state_.arrays[first_buffer]->info.pixel_bytes],
          thread.marks);
  }
}

std::unique_ptr<Warp> Multiprocessor::start_warp(std::uint32_t index) {
  std::unique_ptr<Warp> warp = take_spare(spare_warps_);
  if (!warp) {
    warp = std::make_unique<Warp>(program_.slots);
    for (const auto& [reg, bits] : program_.constants) warp->registers.fill(reg, bits);
    for (std::size_t i = 0; i < program_.parameters.size(); ++i) {
      if (const Reg reg = program_.parameters[i].value; reg != Reg{})
        warp->registers.fill(reg, unsigned_in(state_.launch.arguments[i], false));
    }
  }
  warp->first_thread = index * warp_size;
  warp->present = warp->alive =
      all_lanes >> (warp_size - std::min<std::uint32_t>(warp_size, threads_per_block_ - warp->first_thread));
  warp->groups = {{0, warp->alive}};
  warp->local.assign(std::size_t{program_.local_bytes} * warp_size, {});
  warp->has_polled = warp->has_written = false;
  warp->released = warp->offering = warp->all_synced = warp->idle_turns = 0;
  warp->synced.clear();
  auto values = special_values_.begin();
  for (const auto& [which, reg] : program_.specials) {
    Lanes<std::uint32_t> lanes;
    std::copy_n(&(*values++)[warp->first_thread], warp_size, lanes.begin());
    if (which >= Special::block_x && which <= Special::block_z)
      lanes.fill(special_value(which, state_.launch.pass, block_->number, 0));
    warp->registers.write(reg, lanes, all_lanes);
  }
  if (checks_) warp->local_origins.assign(warp->local.size(), 0);
  if (std::exchange(warp->has_unset, false)) std::ranges::fill(warp->unset, 0);
  for (const Reg reg : program_.maybe_unset) {
    warp->registers.fill(reg, 0);
    if (checks_) for_each_lane(all_lanes, [&](int lane) { set_unset(*warp, reg, lane, no_origin); });
  }
  return warp;
}

// The lanes that are furthest behind run first, until they catch up with others.
void Multiprocessor::run_warp(Warp& warp) {
  for (Warp::Group& group : warp.groups) {
    if (group.state == State::sleeping) group.state = State::ready;
  }
  while (true) {
    std::uint32_t pc = UINT32_MAX;
    for (const Warp::Group& group : warp.groups) {
      if (group.state == State::ready) pc = std::min(pc, group.pc);
    }
    if (pc == UINT32_MAX) {
      if (!release_awaiting_lanes(warp)) return;
      continue;
    }
    LaneMask lanes = 0;
    std::uint32_t meeting = UINT32_MAX;
    std::erase_if(warp.groups, [&](const Warp::Group& group) {
      const bool joins =
          group.pc == pc && (group.state == State::ready || group.state == State::awaiting_lanes);
      if (joins) lanes |= group.lanes;
      if (group.pc > pc && group.state != State::at_barrier && group.state != State::sleeping)
        meeting = std::min(meeting, group.pc);
      return joins;
    });
    run_group(warp, pc, lanes, meeting);
  }
}

inline LaneMask Multiprocessor::pass_guard(const Instruction& instruction, Warp& warp, LaneMask lanes) {
  if (warp.has_unset) report_unset(instruction, warp, instruction.guard, lanes);
  return lanes & (warp.registers.holding(instruction.guard) ^ (instruction.guard_negated ? all_lanes : 0));
}

void Multiprocessor::run_group(Warp& warp, std::uint32_t pc, LaneMask lanes, std::uint32_t meeting) {
  const bool is_observed = !activity_.empty() || (tracer_ && tracer_->follows(*block_, warp));
  while (pc < meeting && lanes != 0) {
    const Instruction& instruction = program_.code[pc];
    ++block_->instructions;
    if (is_observed) observe(warp, pc, lanes);
    const LaneMask active = instruction.guard.slot != 0 ? pass_guard(instruction, warp, lanes) : lanes;
    ++pc;
    if (active == 0) continue;
    if (is_lanewise(instruction.op)) {
      if (warp.has_unset) pass_on_unset(instruction, warp, active);
      state_.arithmetic[pc - 1](instruction, warp.registers, active);
    } else if (instruction.op <= Op::atomic) {
      access_memory(instruction, warp, active);
    } else if (instruction.op == Op::branch) {
      if (!take_branch(warp, pc - 1, lanes, active)) return;
      pc = instruction.target;
    } else {
      lanes &= ~run_rare(warp, pc - 1, active);
    }
  }
  park(warp, {pc, lanes});
}

// Returns the lanes that do not go on to the next instruction.
LaneMask Multiprocessor::run_rare(Warp& warp, std::uint32_t pc, LaneMask lanes) {
  const Instruction& instruction = program_.code[pc];
  switch (instruction.op) {
    case Op::exit:
      warp.alive &= ~lanes;
      return lanes;
    case Op::barrier:
      park(warp, {pc, lanes, State::at_barrier});
      return lanes;
    case Op::trap:
      stop_run(FindingKind::failed_assertion, instruction.line, warp, lanes);
    case Op::fence:
      if (checks_) ordering_.fence(*block_, warp, lanes);
      return 0;
    case Op::print:
      print(instruction, warp, lanes);
      return 0;
    default:
      if (awaits_lanes(warp, instruction, lanes)) {
        park(warp, {pc, lanes, State::awaiting_lanes});
        return lanes;
      }
      run_across_warp(instruction, warp, lanes);
      return 0;
  }
}

// Returns whether all lanes go on together. If not, they have been parked.
bool Multiprocessor::take_branch(Warp& warp, std::uint32_t pc, LaneMask lanes, LaneMask taken) {
  const Instruction& branch = program_.code[pc];
  bool sleeps = false;
  if (branch.target <= pc) {
    if (block_->instructions >= next_budget_check_) check_budget(warp, branch, taken);
    warp.idle_turns = warp.has_polled && !warp.has_written ? warp.idle_turns + 1 : 0;
    warp.has_polled = warp.has_written = false;
    sleeps = warp.idle_turns > 1;
  }
  if (taken == lanes && !sleeps) return true;
  if (taken != lanes && !activity_.empty()) {
    ++activity_[pc].splits;
    mark(warp, lanes, FindingKind::divergence);
  }
  park(warp, {branch.target, taken, sleeps ? State::sleeping : State::ready});
  park(warp, {pc + 1, lanes & ~taken});
  return false;
}

// The loops around an endless one never turn again, so it is the outermost of those that turn near the end.
void Multiprocessor::check_budget(const Warp& warp, const Instruction& branch, LaneMask lanes) {
  Block& block = *block_;
  throw_if_stopped(state_.options.stop);
  if (state_.abandoned || block.number >= state_.end_block) throw BlockStopped();
  const std::uint64_t spent = std::max(block.instructions, idle_instructions_);
  if (spent < state_.budget - state_.budget / 16) {
    next_budget_check_ = block.instructions + instructions_between_checks;
    return;
  }
  if (branch.target < block.outermost_loop) {
    block.outermost_loop = branch.target;
    block.loop_line = branch.line;
  }
  if (spent > state_.budget) stop_run(FindingKind::endless_loop, block.loop_line, warp, lanes);
}

void Multiprocessor::observe(const Warp& warp, std::uint32_t pc, LaneMask lanes) {
  if (tracer_) tracer_->note_instruction(program_.code[pc], pc, warp, lanes);
  if (activity_.empty()) return;
  LineTotals& totals = activity_[pc];
  ++totals.instructions;
  totals.active_lanes += lanes == all_lanes ? warp_size : std::popcount(lanes);
  totals.present_lanes += std::bit_width(warp.present);
}

void Multiprocessor::stop_run(FindingKind kind, int line, const Warp& warp, LaneMask lanes) {
  if (Evidence* evidence = evidence_.count(kind, line, 0, 0)) {
    evidence->thread = thread_id(warp, std::countr_zero(lanes));
    evidence->offset = static_cast<std::int64_t>(state_.budget);
  }
  mark(warp, lanes, kind);
  const std::scoped_lock lock(state_.mutex);
  state_.result.stopped = true;
  state_.end_block = std::min<std::uint32_t>(state_.end_block, block_->number);
  throw BlockStopped();
}

void Multiprocessor::start_again(const std::function<void(Precautions&)>& learn) {
  const std::scoped_lock lock(state_.mutex);
  learn(state_.precautions);
  throw StartAgain();
}

void Multiprocessor::start_again_in_order() {
  start_again([this](Precautions& precautions) { precautions.in_order.insert(state_.pass); });
}

void Multiprocessor::start_again_tracking(const Array& array) {
  start_again([&](Precautions& precautions) {
    precautions.in_order.insert(state_.pass);
    precautions.tracked.emplace(state_.pass, array.number);
  });
}

void Multiprocessor::mark(const Warp& warp, LaneMask lanes, FindingKind kind) {
  for_each_lane(lanes, [&](int lane) { block_->threads[warp.first_thread + lane].marks |= bit_of(kind); });
}

void Multiprocessor::hand_over(std::map<std::uint32_t, std::string>& printed) {
  Simulation& result = state_.result;
  evidence_.add_to(result.evidence);
  printed.merge(printed_);
  for (const auto& [key, totals] : request_totals_) result.costs.requests[key].add(totals);
  for (std::size_t pc = 0; pc < activity_.size(); ++pc) {
    if (activity_[pc].instructions > 0)
      result.costs.lines[{state_.pass, program_.code[pc].line}].add(activity_[pc]);
  }
}

}  // namespace ks::workbench
