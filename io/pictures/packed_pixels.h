#pragma once

#include <algorithm>
#include <limits>

#include "io/pictures/pictures.h"

// What the readers of PNG, BMP, TGA and GIF share.
namespace ks::io {

// Copies the colours of packed pixels, which have `step` values each and any alpha last. Returns whether all
// are opaque.
template <class Stored, class Value>
bool copy_colours(const Stored* from, int step, View<Value> to) {
  bool opaque = true;
  for (int y = 0; y < to.height; ++y) {
    if (step == to.channels) {
      std::copy_n(from, to.row_values(), to.row(y));
      from += to.row_values();
      continue;
    }
    for (int x = 0; x < to.width; ++x, from += step) {
      for (int channel = 0; channel < to.channels; ++channel) to(x, y, channel) = from[channel];
      opaque &= from[step - 1] == std::numeric_limits<Stored>::max();
    }
  }
  return opaque;
}

// A picture with a palette, which counts as grey if all of its pixels are.
Pictures from_palette(SourceInfo info, Decoded decoded);

}  // namespace ks::io
