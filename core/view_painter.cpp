#include "core/view_painter.h"

#include "core/painter.h"

namespace ks {
namespace {

// The picture as RGB, with each pixel's colour passed through `change`.
template <class Change>
Buffer changed(const Buffer& picture, const Change& change) {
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

}  // namespace

Buffer recoloured(const Buffer& picture, ColourMap map) {
  if (map == ColourMap::grey || picture.shape().channels != 1) return picture;
  return changed(picture, [&](int /*x*/, int /*y*/, Rgb grey) { return level_colour(map, grey.red); });
}

Size grid_of(const Presentation& kind, Size picture) {
  if (const auto* field = std::get_if<GlyphField>(&kind)) return {field->cell, field->cell};
  const auto* remapped = std::get_if<RemappedPixels>(&kind);
  return remapped != nullptr && remapped->tiles > 0 ? remapped->tile_size(picture) : Size{};
}

Buffer paint_view(const Result& result, const Buffer& input, const Look& look) {
  Buffer picture = paint(result, input.shape().size());
  if (!std::holds_alternative<GlyphField>(result.presentation)) {
    picture = recoloured(picture, look.colour_map);
  } else if (look.glyphs_over_picture) {
    picture = changed(recoloured(input, look.colour_map), [ink = picture.pixels()](int x, int y, Rgb under) {
      return blend(blend({}, under, brightness_under_glyphs), okabe_ito::yellow, ink(x, y) / 255.0);
    });
  }
  if (std::holds_alternative<LabelMap>(result.presentation) && look.lit_code) {
    with_label_view(result.outputs.front(), [&, lit = *look.lit_code](auto codes) {
      picture = changed(picture, [&](int x, int y, Rgb colour) {
        return codes(x, y) == lit ? Rgb{255, 255, 255} : blend({}, colour, brightness_of_unlit_codes);
      });
    });
  }
  const Size cell = grid_of(result.presentation, input.shape().size());
  if (!look.grid || cell == Size{}) return picture;
  return changed(picture, [&](int x, int y, Rgb colour) {
    return x % cell.width == 0 || y % cell.height == 0 ? blend(colour, okabe_ito::sky_blue, 0.5) : colour;
  });
}

}  // namespace ks
