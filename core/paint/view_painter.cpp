#include "core/paint/view_painter.h"

#include <algorithm>

namespace ks {

Buffer paint_difference(const Buffer& levels, float gain) {
  return map_colours(levels, [&](int /*x*/, int /*y*/, Rgb grey) {
    return viridis().at(static_cast<std::size_t>(std::min(gain * static_cast<float>(grey.red), 255.0F)));
  });
}

Buffer recoloured(const Buffer& picture, ColourMap map) {
  if (map == ColourMap::grey || picture.shape().channels != 1) return picture;
  return map_colours(picture, [&](int /*x*/, int /*y*/, Rgb grey) { return level_colour(map, grey.red); });
}

Buffer paint_with_overlays(const Result& result, const Buffer& input, const ViewSettings& view) {
  Buffer picture = result.kind->paint_view(result, input, view);
  const Size cell = result.kind->grid(input.shape().size());
  if (!view.grid || cell == Size{}) return picture;
  return map_colours(picture, [&](int x, int y, Rgb colour) {
    return x % cell.width == 0 || y % cell.height == 0 ? blend(colour, okabe_ito::sky_blue, 0.5) : colour;
  });
}

}  // namespace ks
