#include "core/paint/painter.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/paint/colours.h"
#include "core/paint/glyphs.h"

namespace ks {
namespace {

Buffer paint_labels(const LabelMap& map, const Buffer& labels) {
  Buffer picture({labels.shape().width, labels.shape().height, 3});
  const MutablePixels pixels = picture.mutable_pixels();
  with_label_view(labels, [&](auto view) {
    for (int y = 0; y < view.height; ++y) {
      for (int x = 0; x < view.width; ++x) set_colour(pixels, x, y, label_colour(map, view(x, y)));
    }
  });
  return picture;
}

// For each pixel of a cell, row by row, how much of it each bin's stroke covers.
std::vector<float> stroke_coverages(const GlyphField& field) {
  const float pixel = 1.0F / static_cast<float>(field.cell);
  const auto from_centre = [&](int i) { return (static_cast<float>(i) + 0.5F) * pixel - 0.5F; };
  std::vector<float> coverages;
  for (int y = 0; y < field.cell; ++y) {
    for (int x = 0; x < field.cell; ++x) {
      for (int bin = 0; bin < field.bins; ++bin) {
        coverages.push_back(
            glyph::coverage(glyph::stroke_direction(field, bin), from_centre(x), from_centre(y), pixel));
      }
    }
  }
  return coverages;
}

Buffer paint_glyphs(const GlyphField& field, View<const float> cells, Size size) {
  Buffer picture({size.width, size.height});
  const MutablePixels pixels = picture.mutable_pixels();
  for (int y = 0; y < size.height; ++y) std::fill_n(pixels.row(y), size.width, 0);

  const std::vector<float> coverages = stroke_coverages(field);
  std::vector<float> brightness(field.bins);
  for (int row = 0; row < cells.height; ++row) {
    for (int column = 0; column < cells.width; ++column) {
      for (int bin = 0; bin < field.bins; ++bin) {
        brightness[bin] = glyph::brightness(cells(column, row, bin) / glyph::full_cell_value);
      }
      auto coverage = coverages.begin();
      for (int i = 0; i < field.cell * field.cell; ++i) {
        float ink = 0;
        for (const float stroke : brightness) ink = std::max(ink, stroke * *coverage++);
        pixels(column * field.cell + i % field.cell, row * field.cell + i / field.cell) =
            static_cast<std::uint8_t>(std::lround(255 * ink));
      }
    }
  }
  return picture;
}

}  // namespace

Buffer paint(const Result& result, Size input) {
  if (const auto* map = std::get_if<LabelMap>(&result.kind)) return paint_labels(*map, result.outputs.at(0));
  if (const auto* field = std::get_if<GlyphField>(&result.kind)) {
    return paint_glyphs(*field, result.outputs.at(GlyphField::cells_output).view<const float>(), input);
  }
  return result.outputs.at(0);
}

}  // namespace ks
