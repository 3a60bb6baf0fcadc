#pragma once

#include <array>
#include <cstdint>

#include "core/operations/equalize.h"

namespace ks::cpu {

// Counts grey levels in several histograms. Neighbouring pixels are often equal, and with one histogram each
// increment would wait for the last.
class LevelCounter {
 public:
  void count(const std::uint8_t* row, int width) {
    int x = 0;
    for (; x + ways <= width; x += ways) {
      for (int way = 0; way < ways; ++way) ++counts_[way][row[x + way]];
    }
    for (; x < width; ++x) ++counts_[0][row[x]];
  }

  // Adds the counts to `totals`, whose entries lie `stride` values apart.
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
