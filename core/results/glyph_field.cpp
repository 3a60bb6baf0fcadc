#include "core/results/glyph_field.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "core/base/error.h"
#include "core/inspect/gradients.h"
#include "core/paint/glyphs.h"
#include "core/paint/view_painter.h"
#include "core/results/layer.h"

namespace ks {
namespace {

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

// The values that glyphs.frag would draw for that view, scaled to those of cells, which paint_glyphs draws.
Buffer cells_as_viewed(const GlyphField& field, const Result& result, const ViewSettings& view) {
  const int block = view.glyphs_from_blocks ? field.block : 1;
  const View<const float> values = field.drawn_values(result, view.glyphs_from_blocks).view<const float>();
  const float gain =
      view.glyph_gain * (view.glyphs_from_blocks
                             ? glyph::full_cell_value * static_cast<float>(block) / glyph::full_block_value
                             : 1);
  Buffer shown(result.outputs.at(GlyphField::cells_output).shape());
  const View<float> cells = shown.view<float>();
  for (int row = 0; row < cells.height; ++row) {
    for (int column = 0; column < cells.width; ++column) {
      const int x = glyph::block_of(column, block, values.width);
      const int y = glyph::block_of(row, block, values.height);
      for (int bin = 0; bin < field.bins; ++bin)
        cells(column, row, bin) = gain * values(x, y, ((row - y) * block + column - x) * field.bins + bin);
    }
  }
  return shown;
}

// Copies the floats, in reading order, into a buffer of another shape.
Buffer reshaped(const Buffer& values, Shape shape) {
  Buffer floats(shape);
  const View<const float> from = values.view<const float>();
  const View<float> to = floats.view<float>();
  std::int64_t next = 0;
  for (int y = 0; y < values.shape().height; ++y) {
    for (const float value : std::span(from.row(y), from.row_values())) {
      to.row(static_cast<int>(next / to.row_values()))[next % to.row_values()] = value;
      ++next;
    }
  }
  return floats;
}

}  // namespace

Buffer GlyphField::drawn_values(const Result& result, bool normalised) const {
  return result.outputs.at(normalised ? blocks_output : cells_output);
}

Buffer GlyphField::paint(const Result& result, Size input) const {
  return paint_glyphs(*this, result.outputs.at(cells_output).view<const float>(), input);
}

Buffer GlyphField::paint_view(const Result& result, const Buffer& input, const ViewSettings& view) const {
  Buffer glyphs =
      paint_glyphs(*this, cells_as_viewed(*this, result, view).view<const float>(), input.shape().size());
  if (!view.glyphs_over_picture) return glyphs;
  return map_colours(recoloured(input, view.colour_map), [ink = glyphs.pixels()](int x, int y, Rgb under) {
    return blend(blend({}, under, brightness_under_glyphs), okabe_ito::yellow, ink(x, y) / 255.0);
  });
}

std::optional<DerivedInput> GlyphField::derived_input(const Buffer& input, const Download& download,
                                                      InputView view) const {
  if (view == InputView::picture) return std::nullopt;
  if (view == InputView::magnitude)
    return DerivedInput{gradient_magnitudes(download(input)), "gradient magnitude"};
  return DerivedInput{gradient_directions(download(input)), "gradient direction"};
}

void GlyphField::write_table(const Result& result, const WriteText& write) const {
  const View<const float> cells = result.outputs.at(cells_output).view<const float>();
  write("cell_row,cell_column");
  for (int bin = 0; bin < cells.channels; ++bin) write(fmt::format(",bin_{}", bin));
  for (int row = 0; row < cells.height; ++row) {
    for (int column = 0; column < cells.width; ++column)
      write(fmt::format("\n{},{},{}", row, column,
                        fmt::join(std::span(&cells(column, row), cells.channels), ",")));
  }
  write("\n");
}

std::string GlyphField::describe(const Shape& values) const {
  return fmt::format("{} × {} histograms of {} values", values.width, values.height, values.channels);
}

// Each level goes over the middle of its block.
Buffer GlyphField::place_on_picture(const Buffer& levels, Size picture) const {
  Buffer placed({picture.width, picture.height});
  const int inset = (block - 1) * cell / 2;
  const auto cell_at = [&](int at, int count) { return std::clamp((at - inset) / cell, 0, count - 1); };
  const Pixels cells = levels.pixels();
  const MutablePixels pixels = placed.mutable_pixels();
  for (int y = 0; y < pixels.height; ++y) {
    for (int x = 0; x < pixels.width; ++x)
      pixels(x, y) = cells(cell_at(x, cells.width), cell_at(y, cells.height));
  }
  return placed;
}

std::optional<Layer> GlyphField::adopt(const Buffer& values, const Layer& own) const {
  if (values.shape().type != ValueType::f32) return std::nullopt;
  if (values.shape().values() != own.values.shape().values())
    throw Error(fmt::format("it holds {} values, and this descriptor {}", values.shape().values(),
                            own.values.shape().values()));
  return Layer{reshaped(values, own.values.shape()), *this, own.size, true};
}

}  // namespace ks
