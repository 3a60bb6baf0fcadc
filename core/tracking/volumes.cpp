#include "core/tracking/volumes.h"

#include <algorithm>
#include <numbers>

namespace ks {

std::optional<Discs> discs_of(const Outline& outline) {
  const std::vector<Point>& points = outline.points;
  if (outline.closed || !outline.encloses()) return std::nullopt;
  const Point base = (points.front() + points.back()) * 0.5;
  const Point axis = std::ranges::max(points, {}, [&](Point point) { return distance(point, base); }) - base;
  Discs discs{distance(axis, {})};
  const Point across = Point{axis.y, -axis.x} * (1 / discs.length);
  for (int disc = 0; disc < disc_count; ++disc) {
    const double height = (disc + 0.5) / disc_count;
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    for (int edge = 0; edge < std::ssize(points); ++edge) {  // the last is the chord between the ends
      const double from = share_along(points[edge] - base, axis);
      const double to = from + share_along(outline.along(edge), axis);
      if ((from < height) == (to < height)) continue;
      const double side =
          dot(points[edge] + outline.along(edge) * ((height - from) / (to - from)) - base, across);
      least = std::min(least, side);
      most = std::max(most, side);
    }
    discs.diameters[disc] = std::max(most - least, 0.0);
  }
  return discs;
}

double volume_of(const Discs& one, const Discs& other) {
  double sum = 0;
  for (int disc = 0; disc < disc_count; ++disc) sum += one.diameters[disc] * other.diameters[disc];
  return std::numbers::pi / 4 * sum * std::max(one.length, other.length) / disc_count;
}

}  // namespace ks
