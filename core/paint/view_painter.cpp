#include "core/paint/view_painter.h"

#include <algorithm>

#include "core/paint/glyphs.h"
#include "core/paint/painter.h"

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

// The values that glyphs.frag would draw, scaled to those of cells, which the painter draws.
Result with_glyphs_as_viewed(Result result, const ViewSettings& view) {
  const auto* field = std::get_if<GlyphField>(&result.kind);
  if (field == nullptr) return result;
  const int block = view.glyphs_from_blocks ? field->block : 1;
  const View<const float> values =
      result.outputs.at(view.glyphs_from_blocks ? GlyphField::blocks_output : GlyphField::cells_output)
          .view<const float>();
  const float gain =
      view.glyph_gain * (view.glyphs_from_blocks
                             ? glyph::full_cell_value * static_cast<float>(block) / glyph::full_block_value
                             : 1);
  const Buffer shown(result.outputs.at(GlyphField::cells_output).shape());
  const View<float> cells = shown.view<float>();
  for (int row = 0; row < cells.height; ++row) {
    for (int column = 0; column < cells.width; ++column) {
      const int x = glyph::block_of(column, block, values.width);
      const int y = glyph::block_of(row, block, values.height);
      for (int bin = 0; bin < field->bins; ++bin)
        cells(column, row, bin) = gain * values(x, y, ((row - y) * block + column - x) * field->bins + bin);
    }
  }
  result.outputs[GlyphField::cells_output] = shown;
  return result;
}

}  // namespace

Buffer paint_difference(const Buffer& levels, float gain) {
  return changed(levels, [&](int /*x*/, int /*y*/, Rgb grey) {
    return viridis().at(static_cast<std::size_t>(std::min(gain * static_cast<float>(grey.red), 255.0F)));
  });
}

Buffer recoloured(const Buffer& picture, ColourMap map) {
  if (map == ColourMap::grey || picture.shape().channels != 1) return picture;
  return changed(picture, [&](int /*x*/, int /*y*/, Rgb grey) { return level_colour(map, grey.red); });
}

Size grid_of(const ResultKind& kind, Size picture) {
  if (const auto* field = std::get_if<GlyphField>(&kind)) return {field->cell, field->cell};
  const auto* remapped = std::get_if<RemappedPixels>(&kind);
  return remapped != nullptr && remapped->tiles > 0 ? remapped->tile_size(picture) : Size{};
}

Buffer paint_view(const Result& result, const Buffer& input, const ViewSettings& view) {
  Buffer picture = paint(with_glyphs_as_viewed(result, view), input.shape().size());
  if (!std::holds_alternative<GlyphField>(result.kind)) {
    picture = recoloured(picture, view.colour_map);
  } else if (view.glyphs_over_picture) {
    picture = changed(recoloured(input, view.colour_map), [ink = picture.pixels()](int x, int y, Rgb under) {
      return blend(blend({}, under, brightness_under_glyphs), okabe_ito::yellow, ink(x, y) / 255.0);
    });
  }
  if (std::holds_alternative<LabelMap>(result.kind) && view.lit_code) {
    with_label_view(result.outputs.front(), [&, lit = *view.lit_code](auto codes) {
      picture = changed(picture, [&](int x, int y, Rgb colour) {
        return codes(x, y) == lit ? Rgb{255, 255, 255} : blend({}, colour, brightness_of_unlit_codes);
      });
    });
  }
  const Size cell = grid_of(result.kind, input.shape().size());
  if (!view.grid || cell == Size{}) return picture;
  return changed(picture, [&](int x, int y, Rgb colour) {
    return x % cell.width == 0 || y % cell.height == 0 ? blend(colour, okabe_ito::sky_blue, 0.5) : colour;
  });
}

}  // namespace ks
