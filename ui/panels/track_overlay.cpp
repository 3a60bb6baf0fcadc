#include <fmt/core.h>

#include <array>
#include <span>

#include "ui/panels/pane.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

constexpr ImU32 shadow = IM_COL32(0, 0, 0, 170);

void draw_dot(ImVec2 centre, ImU32 colour) {
  constexpr int segments = 12;
  ImGui::GetWindowDrawList()->AddCircleFilled(centre, em(1) * 0.27F, shadow, segments);
  ImGui::GetWindowDrawList()->AddCircleFilled(centre, em(1) * 0.19F, colour, segments);
}

void draw_cross(ImVec2 centre) {
  for (const auto& [colour, thickness] : {std::pair(shadow, em(1) / 4), std::pair(colour::bad, em(1) / 8)}) {
    for (const ImVec2 arm : {vec(em(0.33F), em(0.33F)), vec(em(0.33F), -em(0.33F))}) {
      ImGui::GetWindowDrawList()->AddLine(centre - arm, centre + arm, colour, thickness);
    }
  }
}

// Line by line, since a polyline's mitres spike where points fall on each other.
void draw_outline(std::span<const ImVec2> points, bool closed, ImU32 colour, float thickness) {
  const std::size_t lines = closed && points.size() > 2 ? points.size() : points.size() - 1;
  const ImVec2 centring = vec(0.5, 0.5);  // which AddLine adds
  for (std::size_t i = 0; i < lines; ++i) {
    ImGui::GetWindowDrawList()->AddLine(points[i] - centring, points[(i + 1) % points.size()] - centring,
                                        colour, thickness);
  }
}

}  // namespace

ImU32 contour_colour(const Contour& contour, std::size_t index) {
  if (contour.name == inner_wall) return packed(okabe_ito::orange);
  if (contour.name == outer_wall) return packed(okabe_ito::sky_blue);
  constexpr std::array others{okabe_ito::green, okabe_ito::purple, okabe_ito::yellow};
  return packed(others.at(index % others.size()));
}

void draw_start_points(const Contours& contours, const Pane& pane) {
  for (std::size_t i = 0; i < contours.size(); ++i) {
    for (const Point point : contours[i].points)
      draw_dot(pane.to_screen(point), contour_colour(contours[i], i));
  }
}

void draw_tracked_points(const Context& context, int frame, const Pane& pane) {
  const Tracks& tracks = context.scene.tracking.tracks;
  if (frame >= std::ssize(tracks.frames)) return;
  std::span<const TrackedPoint> rest = tracks.frames[frame];
  std::string pointed_at;
  for (std::size_t index = 0; index < tracks.start.size(); ++index) {
    const Contour& contour = tracks.start[index];
    const std::span<const TrackedPoint> points = rest.first(contour.points.size());
    rest = rest.subspan(points.size());
    std::vector<ImVec2> places;
    for (const TrackedPoint& point : points) places.push_back(pane.to_screen({point.x, point.y}));
    const ImU32 colour = contour_colour(contour, index);
    draw_outline(places, contour.closed, shadow, em(1) / 4.5F);
    draw_outline(places, contour.closed, colour, em(1) / 9);
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (points[i].state == PointState::lost) {
        draw_cross(places[i]);
      } else {
        draw_dot(places[i], colour);
      }
      if (ImGui::IsItemHovered() && length(places[i] - ImGui::GetMousePos()) < em(0.45F)) {
        pointed_at = fmt::format("{} {} at ({}, {}) px\nscore {:.3f}, {}", contour.name, i, points[i].x,
                                 points[i].y, points[i].score, name_of(points[i].state));
      }
    }
  }
  if (!pointed_at.empty()) ImGui::SetTooltip("%s", pointed_at.c_str());
}

}  // namespace ks::ui
