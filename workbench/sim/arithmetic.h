#pragma once

#include "workbench/sim/lanes.h"

namespace ks::workbench {

// Runs a lanewise instruction for the lanes of the mask.
using Arithmetic = void (*)(const Instruction&, Registers&, LaneMask);

// Knows every form of every lanewise instruction, and takes one lane at a time.
void compute_by_lane(const Instruction& instruction, Registers& registers, LaneMask mask);
// A function that takes all lanes at once if the form is a common one, and else `compute_by_lane`.
Arithmetic arithmetic_for(const Instruction& instruction);

// The value of that type in the low bits, extended to 64.
constexpr std::uint64_t extended(std::uint64_t bits, Type type) {
  const int spare = 64 - bits_of(type);
  return is_signed(type) ? static_cast<std::uint64_t>(static_cast<std::int64_t>(bits << spare) >> spare)
                         : bits << spare >> spare;
}

// What an atomic instruction leaves in memory.
std::uint64_t atomic_result(const Instruction& instruction, std::uint64_t old, std::uint64_t operand,
                            std::uint64_t replacement);

}  // namespace ks::workbench
