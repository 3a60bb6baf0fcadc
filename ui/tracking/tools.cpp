// The tools that take clicks on a picture: contours, a single point, the ruler and the M-mode line.
#include <fmt/core.h>

#include <ranges>

#include "core/tracking/contour_edits.h"
#include "core/tracking/smooth_curve.h"
#include "core/tracking/wall_edits.h"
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

// The redrawn contour is the one that lies nearest to the clicks, among those that are tracked in this frame.
void redraw_contour(Context& context) {
  const std::vector<Point>& clicks = context.interaction.clicks;
  const Tracks& tracks = context.scene.tracking.tracks;
  const int frame = context.controls.frame;
  std::optional<int> nearest;
  double least = HUGE_VAL;
  for (int i = 0; tracks.start == context.document.contours && i < std::ssize(tracks.start); ++i) {
    const std::span<const TrackedPoint> points = tracks.points_of(i, frame);
    if (points.size() < 2 || !std::ranges::all_of(points, &TrackedPoint::known)) continue;
    double sum = 0;
    for (const Point click : clicks)
      sum += std::ranges::min(points | std::views::transform([&](const TrackedPoint& point) {
                                return distance(point.place(), click);
                              }));
    if (sum < least) nearest = i;
    least = std::min(least, sum);
  }
  if (!nearest) {
    context.interaction.flash = "No contour is tracked in this frame";
    return;
  }
  Contour& contour = context.document.contours[*nearest];
  if (contour.closed && clicks.size() < 3) {
    context.interaction.flash = "A closed contour needs at least three clicks";
    return;
  }
  const std::vector<Point> places =
      redrawn(tracks.points_of(*nearest, frame), contour.closed, clicks, context.view.viewport.picture);
  for (int i = 0; i < std::ssize(places); ++i) place_point(contour, i, frame, places[i]);
  context.document.rings.reset();
}

void use_apical_tool(Context& context, const Pane& pane, std::optional<Point> mouse) {
  std::vector<Point>& clicks = context.interaction.clicks;
  const bool is_new =
      mouse && std::ranges::none_of(clicks, [&](Point click) { return distance(click, *mouse) < 2; });
  std::vector<Point> wall;
  if (is_new && clicks.size() == 2)
    wall = apical_wall({clicks[0], clicks[1], *mouse}, context.view.viewport.picture);
  draw_line_through(context, pane, wall, false);
  if (!is_new || !clicked_in_place()) return;
  clicks.push_back(*mouse);
  if (wall.empty()) return;
  add_contour(context, {"", false, wall});
  context.interaction.take_up(Tool::none);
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

void use_line_tool(Context& context, const Pane& pane, std::optional<Point> mouse) {
  std::vector<Point>& clicks = context.interaction.clicks;
  std::vector<Point> ends = clicks;
  if (mouse && ends.size() < 2) ends.push_back(*mouse);
  draw_line_through(context, pane, ends, false);
  if (mouse && clicked_in_place() && clicks.size() < 2 && (clicks.empty() || clicks.front() != *mouse))
    clicks.push_back(*mouse);
  if (context.interaction.tool != Tool::m_mode || clicks.size() < 2) return;
  const Size frame = context.view.viewport.picture;
  context.view.m_mode_line = {clamped_to(clicks[0], frame), clamped_to(clicks[1], frame)};
  context.interaction.take_up(Tool::none);
}

std::string_view instructions(const Interaction& interaction) {
  if (interaction.tool == Tool::none) return "";
  if (interaction.tool == Tool::m_mode) return "Click both ends of the line";
  if (interaction.tool == Tool::apical) return "Click both hinges of the mitral valve, and the apex";
  if (interaction.tool == Tool::redraw) return "Click along where the wall is in this frame, and press Enter";
  if (interaction.tool == Tool::point) return "Click each place to follow. Esc ends.";
  if (interaction.tool == Tool::ruler)
    return interaction.clicks.size() < 2 ? "Click both ends of a known length" : "";
  return interaction.clicks.size() < 2 ? "Click a few places along the wall"
                                       : "Click the first place to close it, or press Enter to leave it open";
}

}  // namespace

void finish_contour(Context& context, bool closed) {
  Interaction& interaction = context.interaction;
  if ((interaction.tool != Tool::contour && interaction.tool != Tool::redraw) ||
      interaction.clicks.size() < 2)
    return;
  if (interaction.tool == Tool::redraw) {
    redraw_contour(context);
  } else {
    add_contour(context,
                {"", closed,
                 smooth_points(interaction.clicks, closed, suitable_count(interaction.clicks, closed),
                               context.view.viewport.picture)});
  }
  interaction.take_up(Tool::none);
}

bool use_tool(Context& context, const Pane& pane) {
  if (drag_crop(context, pane)) return true;
  const Tool tool = context.interaction.tool;
  if (tool == Tool::none || tool == Tool::crop || tool == Tool::region_a || tool == Tool::region_b)
    return false;
  context.controls.playing = false;
  const bool over = (ImGui::IsItemHovered() || ImGui::IsItemDeactivated()) &&
                    is_inside(pane.mouse(), context.view.viewport.picture);
  const std::optional<Point> mouse = over ? std::optional(pane.mouse()) : std::nullopt;
  if (tool == Tool::contour || tool == Tool::redraw) use_contour_tool(context, pane, mouse);
  if (tool == Tool::apical) use_apical_tool(context, pane, mouse);
  if (tool == Tool::ruler || tool == Tool::m_mode) use_line_tool(context, pane, mouse);
  if (tool == Tool::point && mouse && clicked_in_place()) add_contour(context, {"", false, {*mouse}});
  if (const std::string_view words = instructions(context.interaction);
      !words.empty() && !ImGui::IsItemHovered())
    hint(pane, words);
  return clicked_in_place();
}

}  // namespace ks::ui
