#include "core/operations/robust/start.h"

#include <algorithm>

#include "core/tracking/tracking_scale.h"

namespace ks::robust {
namespace {

// Closer points see the same speckle, so they would repeat one measurement and not add another.
constexpr double least_neighbour_distance = 12;  // px

// Walks along the contour, whose first point has the number `first`, for up to `steps` points.
void add_neighbours(Neighbourhood& neighbourhood, const Contour& contour, int first, int point, int direction,
                    int steps, double scale) {
  const int count = static_cast<int>(contour.points.size());
  const int full = neighbourhood.count + neighbours_each_way;
  Point last = contour.points[point];
  for (int step = 1; step <= steps && neighbourhood.count < full; ++step) {
    const int index = (point + direction * step + count) % count;
    const Point next = contour.points[index];
    if (distance(next, last) < least_neighbour_distance * scale) continue;
    neighbourhood.points[neighbourhood.count++] = first + index;
    last = next;
  }
}

}  // namespace

Scale::Scale(double pixels, Size frame)
    : reduction(std::clamp(static_cast<int>(std::lround(pixels)), 1, std::min(frame.width, frame.height))),
      rest(static_cast<float>(pixels / reduction)) {}

Vector Scale::to_working(Point place) const {
  const Point working = (place - Point{1, 1} * ((reduction - 1) / 2.0)) * (1 / pixels());
  return {static_cast<float>(working.x), static_cast<float>(working.y)};
}

Course::Course(const Contours& contours, double scale, Size frame)
    : contours_(contours), size_(frame), scale_(tracking_scale(scale, contours, frame), frame) {}

std::vector<Follower> Course::followers() const {
  std::vector<Follower> followers;
  for (const Point point : all_points(contours_)) followers.push_back({.pose = {scale_.to_working(point)}});
  return followers;
}

std::vector<Neighbourhood> Course::neighbourhoods() const {
  std::vector<Neighbourhood> all;
  for (const Contour& contour : contours_) {
    const int first = static_cast<int>(all.size());
    const int count = static_cast<int>(contour.points.size());
    for (int point = 0; point < count; ++point) {
      Neighbourhood neighbourhood{.count = 1, .points = {first + point}};
      neighbourhood.is_end = !contour.closed && count > 2 && (point == 0 || point == count - 1);
      const int behind = contour.closed ? (count - 1) / 2 : point;
      add_neighbours(neighbourhood, contour, first, point, -1, behind, scale_.pixels());
      add_neighbours(neighbourhood, contour, first, point, 1, count - 1 - behind, scale_.pixels());
      all.push_back(neighbourhood);
    }
  }
  return all;
}

Frames Course::advance(const Buffer& frame) {
  frames_ = ++steps_ == 0 ? std::array{frame, frame, frame} : std::array{frame, frames_[0], frames_[1]};
  const auto scaled = [&](int age) { return Frame{frames_[age].pixels(), scale_.rest}; };
  return {scaled(0), scaled(1), scaled(2), steps_};
}

std::vector<TrackedPoint> Course::report(std::span<const Follower> followers) const {
  std::vector<TrackedPoint> points;
  for (const Point start : all_points(contours_)) {
    const Follower& follower = followers[points.size()];
    // Adding the move keeps a start point exact.
    const Vector move = follower.pose.centre - scale_.to_working(start);
    Point place = start + Point{move.x, move.y} * scale_.pixels();
    if (steps_ > 0) place = clamped_to(place, size_);
    points.push_back({static_cast<float>(place.x), static_cast<float>(place.y), follower.score,
                      state_for(follower.doubt), follower.doubt});
  }
  return points;
}

}  // namespace ks::robust
