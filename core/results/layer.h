#pragma once

#include "core/results/result.h"

namespace ks {

// Values that can be drawn as a picture.
struct Layer {
  Buffer values;
  ResultKind kind{};
  Size size{};              // px
  bool normalised = false;  // see Kind::drawn_values
};

inline Layer layer_of(const Buffer& pixels) {
  return {pixels, PlainPixels{}, pixels.shape().size()};
}

// `input` is the size that the result was computed from.
inline Layer layer_of(const Result& result, Size input, bool normalised) {
  return {result.kind->drawn_values(result, normalised), result.kind, input, normalised};
}

}  // namespace ks
