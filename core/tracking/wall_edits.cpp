#include "core/tracking/wall_edits.h"

#include <algorithm>
#include <numbers>

#include "core/tracking/outline.h"
#include "core/tracking/smooth_curve.h"

namespace ks {
namespace {

// Each point's distance from the first along the wall, as a share of its length.
std::vector<double> shares_along(std::span<const TrackedPoint> points, bool closed) {
  Outline outline{{}, closed};
  for (const TrackedPoint& point : points) outline.points.push_back(point.place());
  const double length = std::max(outline.length(), 1e-9);
  std::vector<double> shares{0};
  for (int edge = 0; edge + 1 < std::ssize(points); ++edge)
    shares.push_back(shares.back() + outline.length_of(edge) / length);
  return shares;
}

}  // namespace

std::vector<std::pair<int, Point>> softly_dragged(std::span<const TrackedPoint> now, bool closed, int point,
                                                  Point place, Size frame) {
  constexpr double reach = 1.0 / 6;
  constexpr double least_pull = 0.05;  // a weaker one is not worth a correction
  const std::vector<double> shares = shares_along(now, closed);
  std::vector<std::pair<int, Point>> moved;
  for (int i = 0; i < std::ssize(now); ++i) {
    const double apart = std::abs(shares[i] - shares[point]);
    const double along = std::min((closed ? std::min(apart, 1 - apart) : apart) / reach, 1.0);
    const double pull = std::pow(std::cos(along * std::numbers::pi / 2), 2);
    if (pull >= least_pull && now[i].known())
      moved.emplace_back(i, clamped_to(now[i].place() + (place - now[point].place()) * pull, frame));
  }
  return moved;
}

std::vector<Point> redrawn(std::span<const TrackedPoint> now, bool closed, std::span<const Point> knots,
                           Size frame) {
  constexpr int steps = 2000;
  constexpr int turns = 200;  // the places on a closed curve that are tried for the first point
  const std::vector<double> shares = shares_along(now, closed);
  std::vector<Point> curve = smooth_points(knots, closed, closed ? steps : steps + 1, frame);
  std::vector<Point> best;
  double least = HUGE_VAL;
  for (int direction = 0; direction < 2; ++direction, std::ranges::reverse(curve)) {
    for (int turn = 0; turn < (closed ? turns : 1); ++turn) {
      std::vector<Point> points;
      double squares = 0;
      for (std::size_t i = 0; i < now.size(); ++i) {
        points.push_back(curve[(turn * (steps / turns) + std::lround(shares[i] * steps)) % curve.size()]);
        squares += std::pow(distance(points.back(), now[i].place()), 2);
      }
      if (squares < least) best = points;
      least = std::min(least, squares);
    }
  }
  return best;
}

std::vector<Point> apical_wall(std::array<Point, 3> clicks, Size frame) {
  const auto opposite_side = [&](int i) { return distance(clicks[(i + 1) % 3], clicks[(i + 2) % 3]); };
  std::ranges::rotate(clicks, clicks.begin() + std::ranges::min({0, 1, 2}, {}, opposite_side));
  const auto [left, right] = std::ranges::minmax({clicks[1], clicks[2]}, {}, &Point::x);
  const Point base = (left + right) * 0.5;
  const Point half_ring = left - base;
  const Point lean = half_ring * share_along(clicks[0] - base, half_ring);
  const Point rise = clicks[0] - base - lean;
  // Half an ellipse that bulges until it is 0.6 times as wide as long. It leaves the mitral ring at a right
  // angle, and leans towards the apex late.
  const double bulge =
      std::clamp(0.7 * distance(rise, {}) / std::max(distance(half_ring, {}), 1e-9) - 2, 0.0, 1.5);
  constexpr int pieces = 12;
  std::vector<Point> knots;
  for (int i = 0; i <= pieces; ++i) {
    const double angle = std::numbers::pi * i / pieces;
    const double height = std::sin(angle);
    knots.push_back(base + rise * height + lean * std::pow(height, 3) +
                    half_ring * (std::cos(angle) * (1 + bulge * height)));
  }
  return smooth_points(knots, false, suitable_count(knots, false), frame);
}

Contour outer_wall_of(const Contour& inner, double thickness, Size frame) {
  const Outline outline{inner.points, inner.closed};
  Contour outer{std::string(outer_wall), inner.closed, {}, inner.frame};
  for (int i = 0; i < std::ssize(inner.points); ++i)
    outer.points.push_back(clamped_to(inner.points[i] + outline.outward_normal(i) * thickness, frame));
  return outer;
}

}  // namespace ks
