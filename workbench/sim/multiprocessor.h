#pragma once

#include <chrono>

#include "workbench/sim/races.h"
#include "workbench/sim/tracer.h"

namespace ks::workbench {

// Runs blocks of one launch on one thread of ours, and keeps what it sees of them.
class Multiprocessor {
 public:
  explicit Multiprocessor(LaunchState& state);

  // Takes blocks until none is left, or the time is up. Throws StartAgain, Error and Cancelled.
  void run_blocks(std::chrono::steady_clock::time_point until);
  // Adds its evidence and costs to the run's, and the text that its blocks have printed to `printed`.
  void hand_over(std::map<std::uint32_t, std::string>& printed);

 private:
  enum class Turn : std::uint8_t { finished, waits_for_other_blocks };
  struct BlockStopped {};
  using State = Warp::Group::State;

  // multiprocessor.cpp: blocks, warps and branches
  std::unique_ptr<Block> start_block(std::uint32_t number);
  Turn run_block(Block& block);
  void finish_block(Block& block);
  std::unique_ptr<Warp> start_warp(std::uint32_t index);
  void run_warp(Warp& warp);
  LaneMask pass_guard(const Instruction& instruction, Warp& warp, LaneMask lanes);
  void run_group(Warp& warp, std::uint32_t pc, LaneMask lanes, std::uint32_t meeting);
  LaneMask run_rare(Warp& warp, std::uint32_t pc, LaneMask lanes);
  bool take_branch(Warp& warp, std::uint32_t pc, LaneMask lanes, LaneMask taken);
  void check_budget(const Warp& warp, const Instruction& branch, LaneMask lanes);
  void observe(const Warp& warp, std::uint32_t pc, LaneMask lanes);
  [[noreturn]] void stop_run(FindingKind kind, int line, const Warp& warp, LaneMask lanes);
  [[noreturn]] void start_again(const std::function<void(Precautions&)>& learn);
  [[noreturn]] void start_again_in_order();
  [[noreturn]] void start_again_tracking(const Array& array);
  ThreadId thread_id(const Warp& warp, int lane) const {
    return {state_.pass, block_->number, warp.first_thread + lane};
  }
  void mark(const Warp& warp, LaneMask lanes, FindingKind kind);

  // collectives.cpp: instructions that several lanes or warps take together
  static bool awaits_lanes(Warp& warp, const Instruction& instruction, LaneMask lanes);
  bool release_awaiting_lanes(Warp& warp);
  void pass_warp_barrier(Warp& warp, const Lanes<std::uint32_t>& members, LaneMask lanes);
  bool is_in_space(std::uint64_t address, Space space) const;
  void run_across_warp(const Instruction& instruction, Warp& warp, LaneMask lanes);
  bool release_barrier();
  void check_barrier();

  // memory.cpp
  void access_memory(const Instruction& instruction, Warp& warp, LaneMask lanes);
  void transfer(const Instruction& instruction, Warp& warp, Array& array, const Request& request);
  void run_atomic(const Instruction& instruction, Warp& warp, Array& array, const Request& request);
  void report_faults(const Instruction& instruction, Warp& warp, const Array* array, LaneMask lanes,
                     const Lanes<std::uint64_t>& addresses);
  void note_use(const Instruction& instruction, Array& array);
  void note_pixels(const Instruction& instruction, const Warp& warp, const Array& array,
                   const Request& request);
  void count_cost(const Instruction& instruction, const Warp& warp, const Array& array,
                  const Request& request);
  std::byte* storage_of(const Array& array, Warp& warp) const;
  void print(const Instruction& instruction, Warp& warp, LaneMask lanes);

  // checks.cpp: races and values that were never written
  void check_access(const Instruction& instruction, Warp& warp, Array& array, const Request& request);
  void check_local(const Instruction& instruction, Warp& warp, const Array& array, const Request& request);
  LaneMask check_stamps(const Instruction& instruction, const Warp& warp, Array& array,
                        const Request& request);
  LaneMask check_cells(const Instruction& instruction, Warp& warp, Array& array, const Request& request);
  bool writes_same_value(const Instruction& store, Warp& warp, const Array& array, const Request& request,
                         int lane, const Touch& other) const;
  bool report_race(const Instruction& instruction, Warp& warp, const Array& array, const Request& request,
                   int lane, const Touch& other, Access other_access);
  std::uint32_t new_origin(Origin origin);
  void set_unset(Warp& warp, Reg reg, int lane, std::uint32_t origin) const;
  static void clear_unset(const Instruction& instruction, Warp& warp, LaneMask lanes);
  void pass_on_unset(const Instruction& instruction, Warp& warp, LaneMask lanes);
  void shuffle_unset(const Instruction& instruction, Warp& warp, LaneMask lanes, const Lanes<int>& sources);
  void report_unset(const Instruction& instruction, Warp& warp, Reg reg, LaneMask lanes);
  void report_origin(const Origin& origin, const Instruction& use, const Warp& warp, int lane);

  LaunchState& state_;
  const Program& program_;
  const bool checks_;
  const std::uint32_t threads_per_block_;
  Block* block_ = nullptr;  // that is running
  std::vector<std::unique_ptr<Block>> waiting_blocks_;
  std::vector<std::unique_ptr<Block>> spare_blocks_;
  std::vector<std::unique_ptr<Warp>> spare_warps_;
  std::vector<std::vector<std::uint32_t>>
      special_values_;  // of each special register, for each thread of block 0
  std::uint64_t next_budget_check_ = 0;
  // Since any block has written or finished. Blocks that all wait for each other share one budget.
  std::uint64_t idle_instructions_ = 0;
  Ordering ordering_;
  EvidenceLog evidence_;
  std::vector<LineTotals> activity_;  // for each instruction, with costs
  std::map<std::tuple<int, Space, Access>, RequestTotals> request_totals_;
  std::map<std::uint32_t, std::string> printed_;
  std::size_t printed_bytes_ = 0;
  std::optional<Tracer> tracer_;
};

}  // namespace ks::workbench
