#pragma once

#include "core/result.h"

namespace ks {

// Values that can be drawn as a picture.
struct Layer {
  Buffer values;
  Presentation presentation = PlainPixels{};
  Size size{};                      // px
  bool glyphs_from_blocks = false;  // whether glyphs' values are the descriptor, or the cells
};

inline Layer layer_of(const Buffer& pixels) {
  return {pixels, PlainPixels{}, pixels.shape().size()};
}
// Its values are null for tracks. `input` is the size that the result was computed from.
Layer layer_of(const Result& result, Size input, bool glyphs_from_blocks);
bool is_pixels(const Presentation& kind);

// How two results differ, value by value.
struct Mismatch {
  Buffer picture{};  // grey: the largest difference at each pixel, in levels or in 255ths
  std::int64_t differing = 0;
  std::int64_t values = 0;
  double largest = 0;
  std::string problem{};  // why they cannot be compared, if so
};

// Both are on the host.
Mismatch mismatch_between(const Layer& result, const Layer& reference);

// Another program's values, as a result of the same kind as `like` if they can be one, and else as a picture.
// `like` is on the host, and holds the descriptor if it is of glyphs. Throws Error if they are neither.
Layer as_layer_like(const Buffer& values, const Layer& like);

}  // namespace ks
