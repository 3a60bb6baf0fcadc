// The tools that take clicks on a picture: a contour, a single point, and the ruler.
#include <fmt/core.h>

#include "core/tracking/contour_edits.h"
#include "core/tracking/smooth_curve.h"
#include "ui/pictures/pixel_overlays.h"
#include "ui/tracking/tracking.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

void add_contour(Context& context, Contour contour) {
  Document& document = context.document;
  if (point_count(document.contours) + std::ssize(contour.points) > max_points) {
    context.interaction.flash = fmt::format("The limit is {} points", max_points);
    return;
  }
  contour.name = unused_name(document.contours, contour.points.size() == 1);
  contour.frame = context.controls.frame;
  document.contours.push_back(std::move(contour));
  document.rings.reset();
}

void draw_line_through(const Context& context, const Pane& pane, const std::vector<Point>& points,
                       bool closed) {
  std::vector<Stroke> strokes;
  for (std::size_t i = closed ? 0 : 1; i < points.size(); ++i)
    strokes.push_back({points[(i + points.size() - 1) % points.size()], points[i], okabe_ito::yellow});
  draw_strokes(context, pane, strokes);
  for (const Point click : context.interaction.clicks)
    draw_marker(context, pane.to_screen(click), PointState::ok, {255, 255, 255});
}

void use_contour_tool(Context& context, const Pane& pane, std::optional<Point> mouse) {
  std::vector<Point>& clicks = context.interaction.clicks;
  const auto is_under_mouse = [&](Point place) {
    return mouse && distance(*mouse, place) < em(0.6F) / pane.zoom;
  };
  const bool closes = clicks.size() >= 3 && is_under_mouse(clicks.front());
  const bool ends = !clicks.empty() && is_under_mouse(clicks.back());
  std::vector<Point> knots = clicks;
  if (mouse && !closes && !ends) knots.push_back(*mouse);
  if (!knots.empty())
    draw_line_through(
        context, pane,
        smooth_points(knots, closes, 16 * static_cast<int>(knots.size()), context.view.viewport.picture),
        closes);

  if (!mouse || !clicked_in_place()) return;
  if (closes || (ends && clicks.size() >= 2)) {
    finish_contour(context, closes);
  } else if (!ends) {
    clicks.push_back(*mouse);
  }
}

void use_ruler(Context& context, const Pane& pane, std::optional<Point> mouse) {
  std::vector<Point>& clicks = context.interaction.clicks;
  std::vector<Point> ends = clicks;
  if (mouse && ends.size() < 2) ends.push_back(*mouse);
  draw_line_through(context, pane, ends, false);
  if (mouse && clicked_in_place() && clicks.size() < 2 && (clicks.empty() || clicks.front() != *mouse))
    clicks.push_back(*mouse);
}

std::string_view instructions(const Interaction& interaction) {
  if (interaction.tool == Tool::point) return "Click each place to follow. Esc ends.";
  if (interaction.tool == Tool::ruler)
    return interaction.clicks.size() < 2 ? "Click both ends of a known length" : "";
  return interaction.clicks.size() < 2 ? "Click a few places along the wall"
                                       : "Click the first place to close it, or press Enter to leave it open";
}

}  // namespace

void finish_contour(Context& context, bool closed) {
  Interaction& interaction = context.interaction;
  if (interaction.tool != Tool::contour || interaction.clicks.size() < 2) return;
  add_contour(context, {"", closed,
                        smooth_points(interaction.clicks, closed, suitable_count(interaction.clicks, closed),
                                      context.view.viewport.picture)});
  interaction.take_up(Tool::none);
}

bool use_tool(Context& context, const Pane& pane) {
  if (drag_crop(context, pane)) return true;
  const Tool tool = context.interaction.tool;
  if (tool != Tool::contour && tool != Tool::point && tool != Tool::ruler) return false;
  context.controls.playing = false;
  const bool over = (ImGui::IsItemHovered() || ImGui::IsItemDeactivated()) &&
                    is_inside(pane.mouse(), context.view.viewport.picture);
  const std::optional<Point> mouse = over ? std::optional(pane.mouse()) : std::nullopt;
  if (tool == Tool::contour) use_contour_tool(context, pane, mouse);
  if (tool == Tool::ruler) use_ruler(context, pane, mouse);
  if (tool == Tool::point && mouse && clicked_in_place()) add_contour(context, {"", false, {*mouse}});
  if (const std::string_view words = instructions(context.interaction);
      !words.empty() && !ImGui::IsItemHovered())
    hint(pane, words);
  return clicked_in_place();
}

}  // namespace ks::ui
