#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "core/image/pixel_formulas.h"
#include "core/op/parameters.h"

namespace ks {

enum class EqualizeMode : std::uint8_t { global, clahe };

struct EqualizeParameters {
  EqualizeMode mode = EqualizeMode::global;
  double clip = 2;
  int tiles = 8;
};

Operation equalize_operation();
bool is_global(const Parameters& equalizing);

inline constexpr int grey_levels = 256;

// What a level becomes, from the counts of all pixels, of those up to it, and of the darkest ones.
KS_HOST_DEVICE inline std::uint32_t equalized_level(int level, std::uint32_t all, std::uint32_t up_to_level,
                                                    std::uint32_t darkest) {
  if (darkest == all) return level;  // a constant image has no range to spread
  if (up_to_level < darkest) return 0;
  const float scale = 255.0F / static_cast<float>(all - darkest);
  return static_cast<std::uint32_t>(rintf(static_cast<float>(up_to_level - darkest) * scale));
}

KS_HOST_DEVICE inline void fill_equalizing_table(const std::uint32_t* counts, std::uint32_t all,
                                                 std::uint32_t* table) {
  int first = 0;
  while (counts[first] == 0) ++first;
  std::uint32_t up_to_level = 0;
  for (int level = 0; level < grey_levels; ++level) {
    up_to_level += counts[level];
    table[level] = equalized_level(level, all, up_to_level, counts[first]);
  }
}

// Every channel gains what the pixel's grey level gains, so a colour keeps its hue.
KS_HOST_DEVICE inline std::uint8_t with_gain(int value, int gain) {
  return static_cast<std::uint8_t>(std::min(std::max(value + gain, 0), 255));
}

KS_HOST_DEVICE inline void equalize_pixel(Pixels input, const std::uint32_t* table, MutablePixels output,
                                          int x, int y) {
  const int grey = grey_at(input, x, y);
  const int gain = static_cast<int>(table[grey]) - grey;
  for (int c = 0; c < input.channels; ++c) output(x, y, c) = with_gain(input(x, y, c), gain);
}

// The two rows of output 1.
struct LevelRows {
  std::uint32_t* counts;
  std::uint32_t* table;
};

inline LevelRows level_rows(const Buffer& output) {
  const auto rows = output.view<std::uint32_t>();
  return {rows.row(RemappedPixels::counts_row), rows.row(RemappedPixels::table_row)};
}

KS_HOST_DEVICE inline std::uint32_t pixel_count(Pixels image) {
  return static_cast<std::uint32_t>(image.width) * static_cast<std::uint32_t>(image.height);
}

}  // namespace ks
