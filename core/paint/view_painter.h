#pragma once

#include "core/document/view_settings.h"
#include "core/paint/colours.h"
#include "core/results/result.h"

// Host pictures at full resolution, with what the window adds to them.
namespace ks {

// The picture as RGB, with each pixel's colour passed through `change(x, y, colour)`.
template <class Change>
Buffer map_colours(const Buffer& picture, const Change& change) {
  const Pixels from = picture.pixels();
  Buffer result({from.width, from.height, 3});
  const int step = from.channels == 1 ? 0 : 1;
  for (int y = 0; y < from.height; ++y) {
    for (int x = 0; x < from.width; ++x)
      set_colour(result.mutable_pixels(), x, y,
                 change(x, y, Rgb{from(x, y), from(x, y, step), from(x, y, 2 * step)}));
  }
  return result;
}

// Applies a colour map to a grey picture. An RGB picture is returned unchanged.
Buffer recoloured(const Buffer& picture, ColourMap map);

// A Mismatch's picture, amplified.
Buffer paint_difference(const Buffer& levels, float gain);

// The result as its kind paints it for that view, under the view's grid.
Buffer paint_with_overlays(const Result& result, const Buffer& input, const ViewSettings& view);

}  // namespace ks
