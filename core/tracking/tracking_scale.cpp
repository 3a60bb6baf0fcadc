#include "core/tracking/tracking_scale.h"

#include <algorithm>

#include "core/tracking/outline.h"

namespace ks {
namespace {

// An adult's left ventricle, as the root mean square of the wall's distance from its middle.
constexpr double chamber_radius = 92;        // working pixels
constexpr double working_millimetres = 0.3;  // which makes that radius 28 mm
constexpr double outer_to_inner = 1.3;       // of the walls' radii
constexpr double usual_frame_side = 720;     // px: up to this size, an export is taken as not enlarged

std::optional<double> suggested_by(const Contours& contours) {
  const std::optional<int> inner = find_contour(contours, inner_wall);
  std::optional<double> largest = inner ? scale_for(contours[*inner]) : std::nullopt;
  if (largest) return largest;
  for (const Contour& contour : contours) largest = std::max(largest, scale_for(contour));
  return largest;
}

}  // namespace

std::optional<double> scale_for(const Contour& contour) {
  const std::vector<Point>& points = contour.points;
  if (points.size() < 5) return std::nullopt;
  const Outline line{points, false};
  if (distance(points.front(), points.back()) > line.length() / 2 || !line.encloses()) return std::nullopt;
  const double share = 1.0 / static_cast<double>(points.size());
  Point middle;
  for (const Point point : points) middle = middle + point * share;
  double variance = 0;
  for (const Point point : points) variance += dot(point - middle, point - middle) * share;
  return std::sqrt(variance) / chamber_radius / (contour.name == outer_wall ? outer_to_inner : 1);
}

double tracking_scale(double wanted, const Contours& contours, Size frame, double millimetres_per_pixel) {
  if (wanted == 0) {
    const double found = suggested_by(contours).value_or(
        millimetres_per_pixel > 0 ? working_millimetres / millimetres_per_pixel
                                  : std::max(1.0, std::min(frame.width, frame.height) / usual_frame_side));
    // In steps, so that moving one point seldom changes the tracks of all.
    constexpr int steps_to_double = 8;
    wanted = std::exp2(std::round(steps_to_double * std::log2(found)) / steps_to_double);
  }
  return std::clamp(wanted, least_tracking_scale, greatest_tracking_scale);
}

}  // namespace ks
