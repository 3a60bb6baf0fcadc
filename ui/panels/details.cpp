#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/paint/glyphs.h"
#include "ui/inspector/code_histograms.h"
#include "ui/panels/panels.h"
#include "ui/tracking/tracking.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

void draw_weights(const Context& context, const FilteredPixels& filter) {
  const int radius = static_cast<int>(filter.weights.size()) / 2;
  plot_title(context, "Kernel", fmt::format("{0} × {0} px, across and then down", filter.weights.size()));
  const double reach = std::max(radius, 3) + 0.6;
  const Plot plot(context, remaining_area(), {"offset (px)", -reach, reach, false, 1},
                  {"weight (1/256)", 0, 1.25 * std::ranges::max(filter.weights)});
  const bool room_for_numbers = plot.at(1, 0).x - plot.at(0, 0).x > em(1.3F);
  for (int offset = -radius; offset <= radius; ++offset) {
    const int weight = filter.weights[offset + radius];
    plot.bar(offset, 0, weight, colour::accent);
    if (room_for_numbers) text_at(plot.at(offset, weight), {0.6F, 1}, std::to_string(weight), colour::text);
  }
}

void draw_histograms(const Context& context, const LevelHistograms& histograms) {
  const double top = histogram_top(histograms.before);
  const bool clipped = std::ranges::max(histograms.before) > top;
  plot_title(context, "Histograms", clipped ? "the tallest bars are cut off" : "");

  Rect area = remaining_area();
  const auto draw = [&](const Rect& part, const char* name, std::span<const std::uint32_t> counts,
                        ImU32 colour) {
    const Plot plot(context, part, level_axis("grey level"), {name, 0, top, false, 1});
    for (int level = 0; level < std::ssize(counts); ++level) plot.bar(level, 0, counts[level], colour);
  };
  draw(area.cut_left(std::floor(area.width() / 2)), "before (pixels)", histograms.before, colour::quiet_text);
  draw(area, "after (pixels)", histograms.after, colour::accent);
}

void draw_legend(const Context& context, const LabelMap& map) {
  plot_title(context, "Legend", map.scale_name);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  Rect area = remaining_area();
  area.cut_top(em(0.4F));
  const Rect bar = area.cut_top(em(1.6F));
  const double labels = map.last_ordered + 1.0;
  const int patches = static_cast<int>(std::min(labels, 256.0));
  const auto x_at = [&](double share) {
    return std::round(bar.min.x + static_cast<float>(share) * bar.width());
  };
  for (int i = 0; i < patches; ++i) {
    const auto label = static_cast<std::uint32_t>(std::llround(map.last_ordered * (i / (patches - 1.0))));
    canvas.AddRectFilled({x_at(1.0 * i / patches), bar.min.y}, {x_at((i + 1.0) / patches), bar.max.y},
                         packed(label_colour(map, label)));
  }

  ImGui::PushFont(context.fonts.small_font);
  const Rect numbers = area.cut_top(em(1.3F));
  const float widest = width_of(std::to_string(map.last_ordered)) + em(0.6F);
  const bool name_each = labels * widest <= bar.width();
  const int marks = name_each ? patches : std::clamp(static_cast<int>(bar.width() / widest / 1.5F), 2, 5);
  for (int i = 0; i < marks; ++i) {
    const double share = i / (marks - 1.0);
    const std::int64_t label = std::llround(map.last_ordered * share);
    const float x = x_at((static_cast<double>(label) + 0.5) / labels);
    const float half = width_of(std::to_string(label)) / 2;
    text_at({std::min(std::max(x, bar.min.x + half), bar.max.x - half), numbers.centre().y}, {0.5F, 0.5F},
            std::to_string(label), colour::text);
  }
  const Rect meanings = area.cut_top(em(1.6F));
  text_at(meanings.min, {0, 0}, map.low_meaning, colour::quiet_text);
  text_at({meanings.max.x, meanings.min.y}, {1, 0}, map.high_meaning, colour::quiet_text);
  ImGui::SetCursorScreenPos(area.min);
  if (!map.other_meaning.empty())
    legend_entry(packed(other_label_colour), fmt::format("{}: {}", map.last_ordered + 1, map.other_meaning));
  paragraph(fmt::format("A border of {} px has no code, and holds 0.", map.margin));
  ImGui::PopFont();
}

std::vector<double> histogram_of_cell(const Surface& surface, int block, int bins, int column, int row) {
  const int x = glyph::block_of(column, block, surface.shape().width);
  const int y = glyph::block_of(row, block, surface.shape().height);
  if (column - x >= block || row - y >= block) return {};
  const std::vector<double> values = surface.read_pixel(x, y);
  const int first = ((row - y) * block + column - x) * bins;
  return {values.begin() + first, values.begin() + first + bins};
}

void draw_cell(const Context& context, const GlyphField& field, bool from_blocks) {
  const Size picture = context.view.viewport.picture;
  const Point pixel = context.view.pinned_pixel.value_or(
      context.interaction.hovered.value_or(Point{picture.width / 2.0 - 0.5, picture.height / 2.0 - 0.5}));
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

const std::array<CodeHistogram, 2>& codes_of_regions(const Context& context, const LabelMap& map,
                                                     const Buffer& labels) {
  RegionCodes& kept = context.interaction.region_codes;
  if (!kept.labels.is(labels) || kept.regions != context.view.regions) {
    kept = {labels, context.view.regions, {}};
    for (std::size_t i = 0; i < kept.regions.size(); ++i) {
      if (const std::optional<Region>& region = kept.regions[i])
        kept.histograms[i] = code_histogram(map, labels, region->pixels());
    }
  }
  return kept.histograms;
}

void draw_codes(Context& context, const LabelMap& map, const Inspection& inspection) {
  ViewSettings& view = context.view;
  Interaction& interaction = context.interaction;
  const bool compares = view.regions[0] && view.regions[1];
  const bool marking = interaction.tool == Tool::region_a || interaction.tool == Tool::region_b;
  const char* label = compares ? "Whole picture" : "Compare regions";
  plot_title(context, "Codes");
  align_right(buttons_width({label}));
  if (button(context, label,
             compares ? "Forget the regions" : "Drag over two regions, and see how their histograms differ",
             marking)) {
    view.regions = {};
    interaction.tool = compares || marking ? Tool::none : Tool::region_a;
  }
  std::optional<std::uint32_t> clicked;
  if (view.regions[0] && view.regions[1]) {
    const auto& [first, second] = codes_of_regions(context, map, inspection.labels);
    clicked = draw_code_comparison(context, remaining_area(), map, first, second, view.lit_code);
  } else {
    context.mark("codes", remaining_area());
    clicked = draw_code_histogram(context, remaining_area(), map, inspection.codes, view.lit_code);
  }
  if (clicked) view.lit_code = clicked == view.lit_code ? std::nullopt : clicked;
}

}  // namespace

void draw_details(Context& context) {
  if (!context.scene.shown) return;
  const Shown& shown = *context.scene.shown;
  if (const auto* filter = context.shown_as<FilteredPixels>()) draw_weights(context, *filter);
  if (context.shown_as<RemappedPixels>() != nullptr) draw_histograms(context, shown.histograms);
  if (const auto* map = context.shown_as<LabelMap>())
    shown.analysis.inspection ? draw_codes(context, *map, *shown.analysis.inspection)
                              : draw_legend(context, *map);
  if (context.shown_as<PlainPixels>() != nullptr)
    message_in(remaining_area(),
               "This result has no plot of its own. Add a stage to see what another operation makes of it.");
  if (const auto* field = context.shown_as<GlyphField>())
    draw_cell(context, *field, shown.glyphs_from_blocks);
  if (context.shown_as<PointTracks>() != nullptr) draw_scores(context);
}

}  // namespace ks::ui
