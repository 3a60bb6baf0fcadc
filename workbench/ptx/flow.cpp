#include "workbench/ptx/flow.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <ranges>
#include <utility>

#include "workbench/model/diagnostic.h"

namespace ks::workbench {
namespace {

using Code = std::vector<Instruction>;
constexpr std::uint32_t nowhere = UINT32_MAX;
constexpr std::size_t max_loop_depth = 100;

// For each slot, the instructions that write it.
std::vector<std::vector<std::uint32_t>> writers_of_slots(const Program& program) {
  std::vector<std::vector<std::uint32_t>> writers(program.slots);
  for (std::uint32_t i = 0; i < program.code.size(); ++i) {
    for (const Reg reg : program.code[i].outputs()) writers[reg.slot].push_back(i);
  }
  return writers;
}

// The slots from which the `wanted` ones are computed, through the instructions that `passes` accepts.
std::vector<bool> slots_behind(const Program& program, std::vector<Reg> wanted,
                               const std::function<bool(const Instruction&)>& passes) {
  const auto writers = writers_of_slots(program);
  std::vector<bool> reached(program.slots);
  while (!wanted.empty()) {
    const std::uint32_t slot = wanted.back().slot;
    wanted.pop_back();
    if (reached[slot]) continue;
    reached[slot] = true;
    for (const std::uint32_t writer : writers[slot]) {
      const Instruction& instruction = program.code[writer];
      if (!passes(instruction)) continue;
      std::ranges::copy(instruction.inputs(), std::back_inserter(wanted));
      wanted.push_back(instruction.guard);
    }
  }
  return reached;
}

std::vector<bool> used_slots(const Program& program) {
  std::vector<Reg> wanted;
  for (const Instruction& instruction : program.code) {
    if (is_lanewise(instruction.op)) continue;
    std::ranges::copy(instruction.inputs(), std::back_inserter(wanted));
    wanted.push_back(instruction.guard);
  }
  return slots_behind(program, std::move(wanted), [](const Instruction&) { return true; });
}

void mark_swap_seeds(Program& program) {
  std::vector<Reg> expected;
  for (const Instruction& instruction : program.code) {
    if (instruction.op == Op::atomic && instruction.mode == Mode::compare_and_swap)
      expected.push_back(instruction.in[1]);
  }
  const std::vector<bool> seeds =
      slots_behind(program, std::move(expected), [](const Instruction& each) { return each.op == Op::move; });
  for (Instruction& instruction : program.code)
    instruction.seeds_swap = instruction.op == Op::load && seeds[instruction.out[0].slot];
}

struct BasicBlock {
  Code code{};                   // a branch at its end has a guard, and goes to a block's number
  std::uint32_t next = nowhere;  // where the other lanes go
  int last_line = 0;
  std::vector<std::uint32_t> key{};  // the ranks of the loops around it, outermost first, and then its own

  std::vector<std::uint32_t*> exits() {
    std::vector<std::uint32_t*> all;
    if (!code.empty() && code.back().op == Op::branch) all.push_back(&code.back().target);
    if (next != nowhere) all.push_back(&next);
    return all;
  }
};

using Blocks = std::vector<BasicBlock>;

Blocks split_into_blocks(const Program& program) {
  const Code& code = program.code;
  const auto ends_block = [](const Instruction& each) {
    return each.op == Op::branch || ((each.op == Op::exit || each.op == Op::trap) && each.guard == Reg{});
  };
  std::vector<std::uint32_t> block_at(code.size() + 1);
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (ends_block(code[i])) block_at[i + 1] = 1;
    if (code[i].op == Op::branch && code[i].target > 0) block_at[code[i].target] = 1;
  }
  std::partial_sum(block_at.begin(), block_at.end(), block_at.begin());
  const std::vector<bool> used = used_slots(program);
  Blocks blocks(block_at[code.size() - 1] + 1);
  for (std::size_t i = 0; i < code.size(); ++i) {
    Instruction instruction = code[i];
    BasicBlock& block = blocks[block_at[i]];
    block.last_line = instruction.line;
    block.next = ends_block(instruction) && instruction.guard == Reg{} ? nowhere : block_at[i] + 1;
    if (instruction.op == Op::branch) instruction.target = block_at[instruction.target];
    if (instruction.op == Op::atomic && !used[instruction.out[0].slot]) instruction.output_count = 0;
    if (instruction.op == Op::branch && instruction.guard == Reg{}) {
      block.next = instruction.target;
    } else if (!is_lanewise(instruction.op) || used[instruction.out[0].slot]) {
      block.code.push_back(instruction);
    }
  }
  return blocks;
}

// The blocks that can be reached, each before all that follow it but by a loop's way back.
std::vector<std::uint32_t> reverse_postorder(Blocks& blocks) {
  std::vector<std::uint32_t> order;
  std::vector<bool> seen(blocks.size());
  seen[0] = true;
  for (std::vector<std::uint32_t> path{0}; !path.empty();) {
    // The later successor is visited first, which keeps the source's order.
    std::optional<std::uint32_t> successor;
    for (const std::uint32_t* exit : blocks[path.back()].exits()) {
      if (!seen[*exit]) successor = std::max(successor.value_or(0), *exit);
    }
    if (successor) {
      seen[*successor] = true;
      path.push_back(*successor);
    } else {
      order.push_back(path.back());
      path.pop_back();
    }
  }
  std::ranges::reverse(order);
  return order;
}

// Gives each loop a last block through which all ways back go, and returns the order of all blocks.
std::vector<std::uint32_t> order_blocks(Blocks& blocks) {
  std::vector<std::uint32_t> order = reverse_postorder(blocks);
  std::vector<std::uint32_t> rank(blocks.size());
  std::vector<std::vector<std::uint32_t>> predecessors(blocks.size());
  for (std::uint32_t i = 0; i < order.size(); ++i) {
    rank[order[i]] = i;
    for (const std::uint32_t* exit : blocks[order[i]].exits()) predecessors[*exit].push_back(order[i]);
  }
  const std::vector<std::uint32_t> reachable = order;
  for (const std::uint32_t header : reachable) {
    std::vector<std::uint32_t> inside;
    std::ranges::copy_if(predecessors[header], std::back_inserter(inside),
                         [&](std::uint32_t block) { return rank[block] >= rank[header]; });
    if (inside.empty()) continue;
    if (blocks[header].key.size() >= max_loop_depth)
      throw SourceError(blocks[header].last_line,
                        "the loops here are nested too deeply for the simulator; use fewer");
    blocks[header].key.push_back(rank[header]);
    BasicBlock latch{.next = header, .last_line = blocks[inside.back()].last_line, .key = blocks[header].key};
    latch.key.push_back(nowhere);
    for (const std::uint32_t block : inside) {
      for (std::uint32_t* exit : blocks[block].exits()) *exit = *exit == header ? blocks.size() : *exit;
    }
    order.push_back(blocks.size());
    blocks.push_back(std::move(latch));
    while (!inside.empty()) {
      const std::uint32_t block = inside.back();
      inside.pop_back();
      std::vector<std::uint32_t>& key = blocks[block].key;
      if (rank[block] < rank[header] || (!key.empty() && key.back() == rank[header])) continue;
      key.push_back(rank[header]);
      inside.insert(inside.end(), predecessors[block].begin(), predecessors[block].end());
    }
  }
  for (const std::uint32_t block : reachable) blocks[block].key.push_back(rank[block]);
  std::ranges::sort(order, {}, [&](std::uint32_t block) -> const auto& { return blocks[block].key; });
  return order;
}

struct Uses {
  Reg reg;
  std::vector<std::uint32_t> reading;  // the blocks that read it before they write it
  std::vector<std::uint32_t> writing;
};

// Where each register is used. Reads of those that the launch fills are left out.
std::vector<Uses> uses_of(const Program& program, const Blocks& blocks,
                          const std::vector<std::uint32_t>& order) {
  std::vector<bool> is_given(program.slots);
  is_given[0] = true;
  for (const auto& [reg, bits] : program.constants) is_given[reg.slot] = true;
  for (const auto& [special, reg] : program.specials) is_given[reg.slot] = true;
  for (const KernelParameter& parameter : program.parameters) is_given[parameter.value.slot] = true;

  std::vector<Uses> uses(program.slots);
  for (const std::uint32_t block : order) {
    const auto note_read = [&](Reg reg) {
      Uses& use = uses[reg.slot];
      use.reg = reg;
      if (!is_given[reg.slot] && (use.writing.empty() || use.writing.back() != block))
        use.reading.push_back(block);
    };
    for (const Instruction& instruction : blocks[block].code) {
      std::ranges::for_each(instruction.inputs(), note_read);
      note_read(instruction.guard);
      for (const Reg reg : instruction.outputs()) {
        if (instruction.guard == Reg{}) uses[reg.slot].writing.push_back(block);
      }
    }
  }
  return uses;
}

// The registers to whose read some path from the start leads without a write.
std::vector<Reg> find_unset(const Program& program, Blocks& blocks, const std::vector<std::uint32_t>& order) {
  std::vector<std::vector<std::uint32_t>> predecessors(blocks.size());
  for (const std::uint32_t block : order) {
    for (const std::uint32_t* exit : blocks[block].exits()) predecessors[*exit].push_back(block);
  }
  std::vector<Reg> unset;
  // For each block, the last slot whose search has met it or must avoid it.
  std::vector<std::uint32_t> closed_for(blocks.size());
  for (Uses& use : uses_of(program, blocks, order)) {
    for (const std::uint32_t block : use.writing) closed_for[block] = use.reg.slot;
    while (!use.reading.empty() && use.reading.back() != order.front()) {
      const std::uint32_t block = use.reading.back();
      use.reading.pop_back();
      for (const std::uint32_t before : predecessors[block]) {
        if (std::exchange(closed_for[before], use.reg.slot) != use.reg.slot) use.reading.push_back(before);
      }
    }
    if (!use.reading.empty()) unset.push_back(use.reg);
  }
  return unset;
}

Code join_blocks(const Blocks& blocks, const std::vector<std::uint32_t>& order) {
  Code code;
  std::vector<std::uint32_t> starts(blocks.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    const BasicBlock& block = blocks[order[i]];
    starts[order[i]] = code.size();
    code.insert(code.end(), block.code.begin(), block.code.end());
    if (block.next != nowhere && (i + 1 == order.size() || block.next != order[i + 1]))
      code.push_back({.op = Op::branch, .target = block.next, .line = block.last_line});
  }
  for (Instruction& instruction : code) {
    if (instruction.op == Op::branch) instruction.target = starts[instruction.target];
  }
  return code;
}

}  // namespace

void arrange_flow(Program& program) {
  mark_swap_seeds(program);
  Blocks blocks = split_into_blocks(program);
  const std::vector<std::uint32_t> order = order_blocks(blocks);
  program.maybe_unset = find_unset(program, blocks, order);
  program.code = join_blocks(blocks, order);
}

}  // namespace ks::workbench
