#include "core/tracking/outline.h"

#include <algorithm>
#include <numbers>

namespace ks {
namespace {

double cross(Point a, Point b) {
  return a.x * b.y - a.y * b.x;
}

// The share of the line from `from` to `to` that lies clockwise of `first` and anticlockwise of `last`.
double share_in_wedge(Point from, Point to, Point first, Point last) {
  double enters = 0;
  double leaves = 1;
  for (const Point side : {first, last * -1}) {
    const double before = cross(side, from);
    const double after = cross(side, to);
    if (before < 0 && after < 0) return 0;
    if (before < 0) enters = std::max(enters, before / (before - after));
    if (after < 0) leaves = std::min(leaves, before / (before - after));
  }
  return std::max(leaves - enters, 0.0);
}

}  // namespace

int Outline::edges() const {
  const int count = static_cast<int>(points.size());
  return closed && count > 2 ? count : std::max(count - 1, 0);
}

double Outline::length() const {
  double sum = 0;
  for (int edge = 0; edge < edges(); ++edge) sum += length_of(edge);
  return sum;
}

double Outline::signed_area() const {
  double twice = 0;
  for (int i = 0; i < std::ssize(points); ++i) twice += cross(points[i] - points[0], along(i));
  return twice / 2;
}

Point Outline::centroid() const {
  const double area = signed_area();
  if (std::abs(area) < 1e-9) return points.front();
  Point moment;
  for (int i = 0; i < std::ssize(points); ++i) {
    const Point arm = points[i] - points[0];
    moment = moment + (arm * 2 + along(i)) * cross(arm, along(i));
  }
  return points[0] + moment * (1 / (6 * area));
}

Point Outline::outward_normal(int point) const {
  const int count = static_cast<int>(points.size());
  const auto neighbour = [&](int i) {
    return points[closed ? (i + count) % count : std::clamp(i, 0, count - 1)];
  };
  const Point tangent = neighbour(point + 1) - neighbour(point - 1);
  return Point{tangent.y, -tangent.x} *
         ((signed_area() < 0 ? -1 : 1) / std::max(distance(tangent, {}), 1e-12));
}

std::optional<double> Outline::distance_along(Point from, Point direction) const {
  constexpr double slack = 1e-9;  // so that no ray slips between two edges
  std::optional<double> nearest;
  for (int edge = 0; edge < edges(); ++edge) {
    const double turn = cross(direction, along(edge));
    if (turn == 0) continue;
    const double reach = cross(points[edge] - from, along(edge)) / turn;
    const double share = cross(points[edge] - from, direction) / turn;
    if (reach >= 0 && share >= -slack && share <= 1 + slack)
      nearest = std::min(nearest.value_or(reach), reach);
  }
  return nearest;
}

std::vector<PerSegment> segment_shares(const Outline& outline, double landmark_degrees) {
  constexpr double wedge_degrees = 360.0 / wall_segments;
  std::vector<PerSegment> shares(outline.edges());
  const Point centre = outline.centroid();
  const double segment_length = outline.length() / wall_segments;
  double start = 0;
  for (int edge = 0; edge < outline.edges(); ++edge) {
    const Point from = outline.points[edge] - centre;
    const double length = std::max(outline.length_of(edge), 1e-12);
    for (int segment = 0; segment < wall_segments; ++segment) {
      const double degrees = landmark_degrees + segment * wedge_degrees;
      const double overlap = std::min(start + length, (segment + 1) * segment_length) -
                             std::max(start, segment * segment_length);
      shares[edge][segment] =
          outline.closed ? share_in_wedge(from, from + outline.along(edge), landmark_direction(degrees),
                                          landmark_direction(degrees + wedge_degrees))
                         : std::max(overlap, 0.0) / length;
    }
    start += length;
  }
  return shares;
}

PerSegment segment_lengths(const Outline& outline, std::span<const PerSegment> shares) {
  PerSegment lengths{};
  for (int edge = 0; edge < outline.edges(); ++edge) {
    for (int segment = 0; segment < wall_segments; ++segment)
      lengths[segment] += shares[edge][segment] * outline.length_of(edge);
  }
  return lengths;
}

Point landmark_direction(double degrees) {
  const double angle = degrees * std::numbers::pi / 180;
  return {std::sin(angle), -std::cos(angle)};
}

}  // namespace ks
