#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/results/glyph_field.h"

// The shape of a glyph, for the painter and shaders/glyphs.frag alike. Lengths are in cells.
namespace ks::glyph {

inline constexpr float half_length = 0.46F;
inline constexpr float half_width = 0.035F;
// The values that draw at full brightness: in a cell's histogram (grey levels), and in a block of one cell.
inline constexpr float full_cell_value = 14;
inline constexpr float full_block_value = 1;

struct Direction {
  float x;
  float y;
};

// A bin's stroke runs along the edge, at right angles to its gradient.
inline Direction stroke_direction(const GlyphField& field, int bin) {
  const float gradient_angle = (static_cast<float>(bin) + field.first_centre) * std::numbers::pi_v<float> /
                               static_cast<float>(field.bins);
  return {-std::sin(gradient_angle), std::cos(gradient_angle)};
}

// How much of a pixel, `pixel` cells wide and (x, y) from the cell's centre, the stroke covers.
inline float coverage(Direction stroke, float x, float y, float pixel) {
  const float along = std::abs(x * stroke.x + y * stroke.y);
  const float across = std::abs(x * stroke.y - y * stroke.x);
  const float reach = std::max(half_width, pixel / 2);  // never thinner than a pixel
  return std::clamp((reach - across) / pixel + 0.5F, 0.0F, 1.0F) *
         std::clamp((half_length - along) / pixel + 0.5F, 0.0F, 1.0F);
}

// Along one axis, which of `blocks` blocks, of `block` cells each, has this cell nearest its middle.
inline int block_of(int cell, int block, int blocks) {
  return std::clamp(cell - (block - 1) / 2, 0, blocks - 1);
}

// The brightness of a stroke. `share` is a bin's value over the value that draws at full brightness.
inline float brightness(float share) {
  return std::pow(std::min(share, 1.0F), 0.7F);
}

}  // namespace ks::glyph
