#include "core/wall/contour_edits.h"

#include <algorithm>
#include <array>

#include "core/wall/outline.h"

namespace ks {
namespace {

// The centripetal Catmull-Rom spline, which makes no loop or cusp however unevenly the knots lie.
Point between_middle_knots(std::array<Point, 4> knots, double share) {
  std::array<double, 4> times{};
  for (int i = 1; i < 4; ++i) times[i] = times[i - 1] + std::sqrt(distance(knots[i - 1], knots[i])) + 1e-9;
  const double time = std::lerp(times[1], times[2], share);
  const auto blend = [&](Point from, Point to, int first, int last) {
    return from + (to - from) * ((time - times[first]) / (times[last] - times[first]));
  };
  for (int i = 0; i < 3; ++i) knots[i] = blend(knots[i], knots[i + 1], i, i + 1);
  return blend(blend(knots[0], knots[1], 0, 2), blend(knots[1], knots[2], 1, 3), 1, 2);
}

// An open polyline, which for a closed curve ends where it began.
std::vector<Point> fine_curve(std::span<const Point> knots, bool closed) {
  const int count = static_cast<int>(knots.size());
  const auto knot = [&](int i) {
    if (closed) return knots[(i + count) % count];
    if (i < 0) return knots[0] * 2 - knots[1];
    return i < count ? knots[i] : knots[count - 1] * 2 - knots[count - 2];
  };
  constexpr int pieces = 24;
  const int spans = closed ? count : count - 1;
  std::vector<Point> curve;
  for (int i = 0; i < spans; ++i) {
    for (int piece = 0; piece < pieces; ++piece)
      curve.push_back(
          between_middle_knots({knot(i - 1), knot(i), knot(i + 1), knot(i + 2)}, 1.0 * piece / pieces));
  }
  curve.push_back(knot(spans));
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
  constexpr double spacing = 22;  // px: half of the robust tracker's patch
  const int count = static_cast<int>(knots.size());
  if (count < 2) return count;
  const double length = Outline{fine_curve(knots, closed), false}.length();
  return std::clamp(static_cast<int>(length / spacing) + 1, closed ? 12 : 7, 200);
}

std::string unused_name(const Contours& contours, bool single_point) {
  for (const std::string_view wall : {inner_wall, outer_wall}) {
    if (!single_point && !find_contour(contours, wall)) return std::string(wall);
  }
  for (int number = 1;; ++number) {
    std::string name = (single_point ? "point " : "contour ") + std::to_string(number);
    if (!find_contour(contours, name)) return name;
  }
}

void place_point(Contour& contour, int point, int frame, Point place) {
  if (frame == contour.frame) {
    contour.points.at(point) = place;
    return;
  }
  remove_correction(contour, point, frame);
  contour.corrections.push_back({point, frame, place});
  std::ranges::sort(contour.corrections, {},
                    [](const Correction& each) { return std::pair(each.point, each.frame); });
}

bool is_corrected(const Contour& contour, int point, int frame) {
  return std::ranges::any_of(contour.corrections, [&](const Correction& each) {
    return each.point == point && each.frame == frame;
  });
}

void remove_correction(Contour& contour, int point, int frame) {
  std::erase_if(contour.corrections,
                [&](const Correction& each) { return each.point == point && each.frame == frame; });
}

void insert_point(Contour& contour, int point, Point place) {
  contour.points.insert(contour.points.begin() + point, place);
  for (Correction& each : contour.corrections) each.point += each.point >= point ? 1 : 0;
}

void remove_point(Contours& contours, PointId id) {
  Contour& contour = contours.at(id.contour);
  contour.points.erase(contour.points.begin() + id.point);
  std::erase_if(contour.corrections, [&](const Correction& each) { return each.point == id.point; });
  for (Correction& each : contour.corrections) each.point -= each.point > id.point ? 1 : 0;
  if (contour.points.empty()) contours.erase(contours.begin() + id.contour);
}

}  // namespace ks
