#include "core/tracking/contour_edits.h"

#include <algorithm>

namespace ks {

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
