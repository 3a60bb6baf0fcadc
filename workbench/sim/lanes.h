#pragma once

#include <bit>
#include <cstring>
#include <vector>

#include "workbench/model/trace.h"
#include "workbench/ptx/program.h"

namespace ks::workbench {

inline constexpr LaneMask all_lanes = UINT32_MAX;

template <class Value>
using Lanes = std::array<Value, warp_size>;

constexpr LaneMask lane_bit(int lane) {
  return LaneMask{1} << lane;
}

// Calls `use(lane)` for each lane of the mask, the lowest first.
template <class Use>
void for_each_lane(LaneMask mask, const Use& use) {
  for (; mask != 0; mask &= mask - 1) use(std::countr_zero(mask));
}

// The registers of one warp.
class Registers {
 public:
  // One slot more lets any register be read as a wide one.
  explicit Registers(std::uint32_t slots) : slots_(slots + 1) {}

  // `Value` must be as wide as the register.
  template <class Value>
  Lanes<Value> read(Reg reg) const {
    Lanes<Value> values;
    std::memcpy(values.data(), &slots_[reg.slot], sizeof(values));
    return values;
  }
  template <class Value>
  void write(Reg reg, Lanes<Value> values, LaneMask mask) {
    if (mask != all_lanes) {
      const Lanes<Value> old = read<Value>(reg);
      for (int lane = 0; lane < warp_size; ++lane)
        values[lane] = (mask & lane_bits[lane]) != 0 ? values[lane] : old[lane];
    }
    std::memcpy(&slots_[reg.slot], values.data(), sizeof(values));
  }

  // These two suit a register of either width.
  Lanes<std::uint64_t> read_any(Reg reg) const {
    if (reg.wide) return read<std::uint64_t>(reg);
    Lanes<std::uint64_t> values;
    for (int lane = 0; lane < warp_size; ++lane) values[lane] = slots_[reg.slot].lanes[lane];
    return values;
  }
  void write_any(Reg reg, const Lanes<std::uint64_t>& values, LaneMask mask) {
    if (reg.wide) return write(reg, values, mask);
    Lanes<std::uint32_t> narrow;
    for (int lane = 0; lane < warp_size; ++lane) narrow[lane] = static_cast<std::uint32_t>(values[lane]);
    write(reg, narrow, mask);
  }
  void fill(Reg reg, std::uint64_t value, LaneMask mask = all_lanes) {
    Lanes<std::uint64_t> values;
    values.fill(value);
    write_any(reg, values, mask);
  }

  // The lanes in which a predicate holds.
  LaneMask holding(Reg predicate) const {
    LaneMask mask = 0;
    for (int lane = 0; lane < warp_size; ++lane)
      mask |= (0 - (slots_[predicate.slot].lanes[lane] & 1)) & lane_bits[lane];
    return mask;
  }

 private:
  // A table, since not every processor shifts the lanes of a vector by different counts.
  static constexpr Lanes<LaneMask> lane_bits = [] {
    Lanes<LaneMask> bits{};
    for (int lane = 0; lane < warp_size; ++lane) bits[lane] = lane_bit(lane);
    return bits;
  }();

  struct alignas(64) Slot {
    Lanes<std::uint32_t> lanes;
  };

  std::vector<Slot> slots_;
};

}  // namespace ks::workbench
