#pragma once

#include "core/results/result.h"

namespace ks {

// Values that can be drawn as a picture.
struct Layer {
  Buffer values;
  ResultKind kind = PlainPixels{};
  Size size{};                      // px
  bool glyphs_from_blocks = false;  // whether glyphs' values are the descriptor, or the cells
};

inline Layer layer_of(const Buffer& pixels) {
  return {pixels, PlainPixels{}, pixels.shape().size()};
}
// Its values are null for tracks. `input` is the size that the result was computed from.
Layer layer_of(const Result& result, Size input, bool glyphs_from_blocks);

}  // namespace ks
