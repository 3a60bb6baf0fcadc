#pragma once

#include <cstdint>

#include "core/op/parameters.h"

namespace ks {

enum class HogBinning : std::uint8_t { nearest, floor, linear };
enum class HogNorm : std::uint8_t { l2, l2_hys, l1, l1_sqrt };

struct HogParameters {
  static constexpr int max_cell = 64;
  static constexpr int max_bins = 36;

  int cell = 8;
  int block = 2;
  int bins = 9;
  HogBinning binning = HogBinning::nearest;
  HogNorm norm = HogNorm::l2;
  Size resize;
};

Operation hog_operation();

// The order of a run's outputs.
inline constexpr int hog_descriptor = GlyphField::blocks_output;
inline constexpr int hog_cells = GlyphField::cells_output;

}  // namespace ks
