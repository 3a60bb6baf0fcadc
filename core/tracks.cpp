#include "core/tracks.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace ks {
namespace {

Contour contour_of(std::string_view name, const Ring& ring, int count, Size frame) {
  Contour contour{.name = std::string(name)};
  for (int i = 0; i < count; ++i) {
    const double angle = 2 * std::numbers::pi * i / count;
    contour.points.push_back(
        {std::clamp(ring.centre.x + ring.radius * std::cos(angle), 0.0, frame.width - 1.0),
         std::clamp(ring.centre.y + ring.radius * std::sin(angle), 0.0, frame.height - 1.0)});
  }
  return contour;
}

}  // namespace

std::string_view name_of(PointState state) {
  constexpr std::array<std::string_view, 4> names{"ok", "suspect", "lost", "manual"};
  return names.at(static_cast<std::size_t>(state));
}

std::vector<Point> all_points(const Contours& contours) {
  std::vector<Point> points;
  for (const Contour& contour : contours)
    points.insert(points.end(), contour.points.begin(), contour.points.end());
  return points;
}

bool is_inside(Point point, Size frame) {
  return point.x >= -0.5 && point.x < frame.width - 0.5 && point.y >= -0.5 && point.y < frame.height - 0.5;
}

WallRings centred_rings(Size frame) {
  const Point centre{(frame.width - 1) / 2.0, (frame.height - 1) / 2.0};
  const double side = std::min(frame.width, frame.height);
  return {.inner = {centre, 0.14 * side}, .outer = {centre, 0.22 * side}};
}

Contours contours_of(const WallRings& rings, Size frame) {
  return {contour_of(inner_wall, rings.inner, 20, frame), contour_of(outer_wall, rings.outer, 31, frame)};
}

}  // namespace ks
