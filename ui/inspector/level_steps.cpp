#include <fmt/format.h>

#include <algorithm>

#include "ui/inspector/parts.h"
#include "ui/inspector/steps.h"
#include "ui/widgets/plot.h"

namespace ks::ui {
namespace {

constexpr std::array corner_colours{packed(okabe_ito::orange), packed(okabe_ito::sky_blue),
                                    packed(okabe_ito::green), packed(okabe_ito::purple)};

Rect take_plot() {
  return take_row(em(8));
}

void draw_bars(const Plot& plot, const LevelCounts& counts, ImU32 colour) {
  for (int level = 0; level < std::ssize(counts); ++level) plot.bar(level, 0, counts[level], colour);
}

void draw_curve(const Plot& plot, const LevelCounts& values, ImU32 colour) {
  std::vector<ImVec2> points;
  points.reserve(values.size());
  for (int level = 0; level < std::ssize(values); ++level) points.push_back(plot.at(level, values[level]));
  Plot::curve(points, colour);
}

// Draws a guide line up from the pixel's level, and across to the value that the level maps to.
void draw_way(const Plot& plot, int level, double value, ImU32 colour) {
  ImVec2 point = plot.at(level, value);
  point.y = std::max(point.y, plot.area().min.y);
  Plot::curve(std::array{vec(point.x, plot.area().max.y), point, vec(plot.area().min.x, point.y)}, colour);
  ImGui::GetWindowDrawList()->AddCircleFilled(point, em(0.25F), colour);
}

void draw_change(const Context& context, const LevelChange& change) {
  outcome_row(context, "Grey level", fmt::format("{} becomes {}", change.before, change.after));
  if (change.channels_before.size() == 1) return;
  figure_row(
      fmt::format("RGB {:+}", change.after - change.before),
      fmt::format("{} → {}", fmt::join(change.channels_before, " "), fmt::join(change.channels_after, " ")));
}

// Draws the four nearest tiles. Returns the corner under the mouse, or else that with the most weight.
std::size_t draw_corners(const TileBlend& blend) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Rect area = take_row(em(5.2F));
  std::size_t chosen =
      std::ranges::max_element(blend.corners, {}, &TileBlend::Corner::weight) - blend.corners.begin();
  for (std::size_t i = 0; i < blend.corners.size(); ++i) {
    const TileBlend::Corner& corner = blend.corners.at(i);
    const ImVec2 size = rounded(area.size() * 0.5F);
    const ImVec2 first = area.min + vec(i % 2 == 0 ? 0 : size.x, i < 2 ? 0 : size.y);
    Rect box{first, first + size - vec(2, 2)};
    if (is_pointed_at(box)) chosen = i;
    list.AddRectFilled(box.min, box.max, with_alpha(corner_colours.at(i), 0.16));
    const Rect edge = box.cut_left(em(0.25F));
    list.AddRectFilled(edge.min, edge.max, corner_colours.at(i));
    fitted_text(list, box.cut_top(box.height() / 2), fmt::format("tile ({}, {})", corner.column, corner.row),
                colour::quiet_text);
    fitted_text(list, box,
                fmt::format("{} × {:.1f}%", corner.table.at(blend.change.before), 100 * corner.weight),
                colour::text);
  }
  return chosen;
}

void draw_clipping(const Context& context, const TileBlend& blend, std::size_t chosen) {
  const TileBlend::Corner& corner = blend.corners.at(chosen);
  step_heading(context, 2, "Clipped histogram", fmt::format("tile ({}, {})", corner.column, corner.row));
  {
    const double top = std::max(histogram_top(corner.counts), 1.2 * std::ranges::max(corner.clipped));
    const Plot plot(context, take_plot(), level_axis("grey level"), {"pixels", 0, top, false, 1});
    draw_bars(plot, corner.counts, with_alpha(colour::quiet_text, 0.5));
    draw_bars(plot, corner.clipped, corner_colours.at(chosen));
    Plot::dashes(plot.at(0, blend.limit), plot.at(255, blend.limit), colour::text);
    plot.upright_line(blend.change.before, colour::text);
  }
  paragraph(fmt::format("{} pixels lie above the limit of {}, and are spread over all levels.",
                        grouped(corner.excess), grouped(blend.limit)));
}

}  // namespace

void draw_steps(const Context& context, const LevelLookup& lookup) {
  const int level = lookup.change.before;
  draw_change(context, lookup.change);
  step_heading(context, 1, "Histogram", fmt::format("{} at {}", grouped(lookup.counts.at(level)), level));
  {
    const Plot plot(context, take_plot(), level_axis("grey level"),
                    {"pixels", 0, histogram_top(lookup.counts), false, 1});
    draw_bars(plot, lookup.counts, colour::quiet_text);
    draw_way(plot, level, lookup.counts.at(level), colour::accent);
  }
  step_heading(context, 2, "Running sum",
               fmt::format("{} up to {}", grouped(lookup.cumulative.at(level)), level));
  {
    const Plot plot(context, take_plot(), level_axis("grey level"),
                    {"pixels", 0, 1.05 * lookup.all(), false, 1});
    draw_curve(plot, lookup.cumulative, colour::quiet_text);
    draw_way(plot, level, lookup.cumulative.at(level), colour::accent);
  }
  step_heading(context, 3, "Table", "the sum, scaled to 255");
  {
    const Plot plot(context, take_plot(), level_axis("level before"), level_axis("level after"));
    draw_curve(plot, lookup.table, colour::quiet_text);
    draw_way(plot, level, lookup.change.after, colour::accent);
  }
  if (lookup.darkest == lookup.all()) {
    paragraph("The picture has only one level, which stays as it is.");
    return;
  }
  paragraph(fmt::format("255 × ({0} - {1}) / ({2} - {1}) = {3:.2f}", grouped(lookup.cumulative.at(level)),
                        grouped(lookup.darkest), grouped(lookup.all()), lookup.unrounded),
            colour::text);
  paragraph(fmt::format("Taking off the darkest level's count, {}, makes that level black.",
                        grouped(lookup.darkest)));
}

void draw_steps(const Context& context, const TileBlend& blend) {
  draw_change(context, blend.change);
  step_heading(context, 1, "Nearest tiles", "answer × share");
  draw_clipping(context, blend, draw_corners(blend));
  step_heading(context, 3, "Tables", "each tile's running sum");
  {
    const Plot plot(context, take_plot(), level_axis("level before"), level_axis("level after"));
    for (std::size_t i = 0; i < blend.corners.size(); ++i)
      draw_curve(plot, blend.corners.at(i).table, corner_colours.at(i));
    draw_way(plot, blend.change.before, blend.unrounded, colour::text);
  }
  step_heading(context, 4, "Blend", "nearer tiles count more");
  figure_row("Sum of the four products", fmt::format("{:.2f}", blend.unrounded));
  figure_row("Rounded", std::to_string(blend.change.after), colour::accent);
}

void draw_marks(const PictureCanvas& canvas, const TileBlend& blend) {
  const double inset = 1.5 * canvas.stroke / canvas.zoom;
  for (std::size_t i = 0; i < blend.corners.size(); ++i) {
    const TileBlend::Corner& corner = blend.corners.at(i);
    const double left = corner.column * blend.tile.width;
    const double top = corner.row * blend.tile.height;
    canvas.outline(grown({left, top, left + blend.tile.width, top + blend.tile.height}, -inset, -inset),
                   corner_colours.at(i));
    const ImVec2 centre = canvas.centre_of(left + blend.tile.width / 2.0, top + blend.tile.height / 2.0);
    const ImVec2 pixel = canvas.centre_of(blend.probe.x, blend.probe.y);
    const float thickness = canvas.stroke * static_cast<float>(0.5 + 2 * corner.weight);
    canvas.list.AddLine(centre, pixel, mark_edge, thickness + 2);
    canvas.list.AddLine(centre, pixel, corner_colours.at(i), thickness);
    canvas.list.AddCircleFilled(centre, 2 * canvas.stroke, corner_colours.at(i));
  }
}

}  // namespace ks::ui
