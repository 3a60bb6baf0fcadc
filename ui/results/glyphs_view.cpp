#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/paint/glyphs.h"
#include "ui/panels/panels.h"
#include "ui/pictures/layers.h"
#include "ui/results/result_view.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

std::vector<double> histogram_of_cell(const Surface& surface, int block, int bins, int column, int row) {
  const int x = glyph::block_of(column, block, surface.shape().width);
  const int y = glyph::block_of(row, block, surface.shape().height);
  if (column - x >= block || row - y >= block) return {};
  const std::vector<double> values = surface.read_pixel(x, y);
  const int first = ((row - y) * block + column - x) * bins;
  return {values.begin() + first, values.begin() + first + bins};
}

void draw_cell(const Context& context, const GlyphField& field, bool from_blocks) {
  const Point pixel = probed_pixel(context);
  const int column = static_cast<int>(pixel.x) / field.cell;
  const int row = static_cast<int>(pixel.y) / field.cell;
  const std::vector<double> histogram =
      histogram_of_cell(context.surfaces.output, from_blocks ? field.block : 1, field.bins, column, row);
  plot_title(
      context, fmt::format("Cell ({}, {})", column, row),
      context.interaction.hovered || context.view.pinned_pixel ? "" : "point at the picture for another");
  if (histogram.empty()) {
    message_in(remaining_area(), "These pixels do not fill a cell, and are left out.");
    return;
  }
  Axis direction{"direction of the gradient (degrees)", -0.5, field.bins + 0.1 - field.first_centre};
  for (int degrees = 0; degrees <= 180; degrees += 45) {
    direction.ticks.emplace_back(degrees * field.bins / 180.0 - field.first_centre, std::to_string(degrees));
  }
  const Plot plot(context, remaining_area(), direction,
                  {from_blocks ? "normalised vote" : "vote (grey levels)", 0,
                   1.1 * std::max(std::ranges::max(histogram), from_blocks ? 0.5 : 2.0)});
  for (int bin = 0; bin < field.bins; ++bin) plot.bar(bin, 0, histogram[bin], colour::accent);
}

void glyph_options(Context& context) {
  ViewSettings& view = context.view;
  checkbox(context, "Over the picture", view.glyphs_over_picture,
           "Draw the glyphs over the input, not on black");
  checkbox(context, "After normalising", view.glyphs_from_blocks,
           "Draw the descriptor's normalised blocks, where faint edges count as much as strong ones. "
           "Otherwise the "
           "glyphs are the cells' own histograms, which Block and Norm do not change.");
  doubling_slider(context, "Brightness", view.glyph_gain, 0.25F, 6,
                  fmt::format("Draws the glyphs {:.2g} times as bright. The descriptor stays the same.",
                              view.glyph_gain));
  chooser(context, "Left shows", view.input_view, input_view_names,
          "The picture, its gradient's magnitude, or its gradient's direction as a colour");
}

class GlyphsView final : public ResultView {
 public:
  explicit GlyphsView(GlyphField field) : field_(std::move(field)) {}

  void draw_values(const Context& context, const Pane& pane, const Surface& surface,
                   const Layer& layer) const override {
    const ViewSettings& view = context.view;
    const Rect part = pane.visible_part(layer.size);
    const bool over = view.glyphs_over_picture && layer.size == context.surfaces.input.shape().size();
    const PixelStyle under{view.colour_map, over ? brightness_under_glyphs : 0};
    const GlyphStyle glyphs{field_, layer.normalised, view.glyph_gain,
                            over ? okabe_ito::yellow : Rgb{255, 255, 255}};
    with_shader(context, pane, part,
                [&surface, &input = context.surfaces.input, under, glyphs](const PictureRenderer& renderer,
                                                                           const Placement& at) {
                  renderer.draw_pixels(input, at, under);
                  renderer.draw_glyphs(surface, glyphs, at);
                });
  }

  void draw_plot(Context& context) const override {
    draw_cell(context, field_, context.scene.shown && context.scene.shown->normalised);
  }

  std::string describe_pixel(const Context& context, int x, int y) const override {
    const Size picture = context.view.viewport.picture;
    const int column = x / field_.cell;
    const int row = y / field_.cell;
    const bool in_cell = column < picture.width / field_.cell && row < picture.height / field_.cell;
    return in_cell ? fmt::format("cell ({}, {})", column, row) : "in no cell";
  }

  void draw_options(Context& context) const override {
    if (section(context, "Glyphs")) glyph_options(context);
  }

  void reveal(Context& context, const Field& field) const override {
    if (field.name == "block" || field.name == "norm") context.view.glyphs_from_blocks = true;
  }

  void draw_legend(const Context& context) const override {
    paragraph(fmt::format(
        "A star for each cell of {0} × {0} px. Each stroke runs along the edges of one of {1} bins, and "
        "is as bright as their {2}.",
        field_.cell, field_.bins, context.view.glyphs_from_blocks ? "normalised vote" : "vote"));
  }

  int value_side() const override { return field_.cell; }

  std::string sweep_remark(const Context& context) const override {
    return context.view.glyphs_from_blocks
               ? ResultView::sweep_remark(context)
               : "Click one to take it. Block and Norm show only After normalising.";
  }

 private:
  GlyphField field_;
};

}  // namespace

std::unique_ptr<ResultView> make_view(const GlyphField& kind) {
  return std::make_unique<GlyphsView>(kind);
}

}  // namespace ks::ui
