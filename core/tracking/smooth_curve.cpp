#include "core/tracking/smooth_curve.h"

#include <algorithm>
#include <array>

#include "core/tracking/outline.h"
#include "core/tracking/tracking_scale.h"

namespace ks {
namespace {

Point unit(Point vector) {
  return vector * (1 / std::max(distance(vector, {}), 1e-12));
}

// The tangent at each knot, along the circle through it and its neighbours. An end continues the circle
// beside it.
std::vector<Point> tangents_at(std::span<const Point> knots, bool closed) {
  const std::size_t count = knots.size();
  std::vector<Point> tangents(count, unit(knots[1] - knots[0]));
  for (std::size_t i = closed ? 0 : 1; i < (closed ? count : count - 1); ++i) {
    const Point before = knots[i] - knots[(i + count - 1) % count];
    const Point after = knots[(i + 1) % count] - knots[i];
    tangents[i] = unit(before * dot(after, after) + after * dot(before, before));
  }
  if (closed) return tangents;
  const auto mirrored = [](Point tangent, Point chord) {
    return unit(chord) * (2 * dot(tangent, unit(chord))) - tangent;
  };
  tangents.front() = mirrored(tangents[1], knots[1] - knots[0]);
  tangents.back() = mirrored(tangents[count - 2], knots[count - 1] - knots[count - 2]);
  return tangents;
}

// An open polyline, which for a closed curve ends where it began. Its Bezier spans have the handles that make
// knots on a circle give that circle. A Catmull-Rom spline through a few clicks would lie pixels inside a
// round wall.
std::vector<Point> fine_curve(std::span<const Point> knots, bool closed) {
  constexpr int pieces = 24;
  const std::vector<Point> tangents = tangents_at(knots, closed);
  std::vector<Point> curve;
  for (std::size_t i = 0; i < (closed ? knots.size() : knots.size() - 1); ++i) {
    const std::size_t next = (i + 1) % knots.size();
    const Point chord = knots[next] - knots[i];
    const auto handle = [&](Point tangent) {
      return tangent * (distance(chord, {}) / 1.5 / (1 + std::max(dot(tangent, unit(chord)), 0.0)));
    };
    for (int piece = 0; piece < pieces; ++piece) {
      std::array controls{knots[i], knots[i] + handle(tangents[i]), knots[next] - handle(tangents[next]),
                          knots[next]};
      for (int left = 3; left > 0; --left) {
        for (int k = 0; k < left; ++k)
          controls[k] = controls[k] + (controls[k + 1] - controls[k]) * (1.0 * piece / pieces);
      }
      curve.push_back(controls[0]);
    }
  }
  curve.push_back(closed ? knots.front() : knots.back());
  return curve;
}

}  // namespace

std::vector<Point> smooth_points(std::span<const Point> knots, bool closed, int count, Size frame) {
  if (knots.size() < 2 || count < 2) return {clamped_to(knots.front(), frame)};
  const Outline curve{fine_curve(knots, closed), false};
  const double spacing = curve.length() / (closed ? count : count - 1);
  std::vector<Point> points;
  int edge = 0;
  double edge_start = 0;
  for (int i = 0; i < count; ++i) {
    while (edge + 1 < curve.edges() && edge_start + curve.length_of(edge) < i * spacing)
      edge_start += curve.length_of(edge++);
    const double share = std::min((i * spacing - edge_start) / std::max(curve.length_of(edge), 1e-12), 1.0);
    points.push_back(clamped_to(curve.points[edge] + curve.along(edge) * share, frame));
  }
  return points;
}

int suitable_count(std::span<const Point> knots, bool closed) {
  const int count = static_cast<int>(knots.size());
  if (count < 2) return count;
  const Outline curve{fine_curve(knots, closed), false};
  const double length = curve.length();
  // Half of the robust tracker's patch.
  const double spacing =
      22 * std::max(scale_for({"", closed, curve.points}).value_or(1), least_tracking_scale);
  return std::clamp(static_cast<int>(length / spacing) + 1, closed ? 12 : 7, 200);
}

}  // namespace ks
