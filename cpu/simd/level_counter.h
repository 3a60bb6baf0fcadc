#pragma once

#include <array>
#include <cstdint>

#include "core/operations/equalize.h"

namespace ks::cpu {

// Neighbouring pixels are often equal, and one counter would make each wait for the last.
class LevelCounter {
 public:
  void count(const std::uint8_t* row, int width) {
    int x = 0;
    for (; x + ways <= width; x += ways) {
      for (int way = 0; way < ways; ++way) ++counts_[way][row[x + way]];
    }
    for (; x < width; ++x) ++counts_[0][row[x]];
  }

  // The totals lie `stride` values apart.
  void add_to(std::uint32_t* totals, std::ptrdiff_t stride = 1) const {
    for (const auto& way : counts_) {
      for (int level = 0; level < grey_levels; ++level) totals[level * stride] += way[level];
    }
  }

 private:
  static constexpr int ways = 8;

  std::array<std::array<std::uint32_t, grey_levels>, ways> counts_{};
};

}  // namespace ks::cpu
