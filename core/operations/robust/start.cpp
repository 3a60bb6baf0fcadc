#include "core/operations/robust/start.h"

namespace ks::robust {
namespace {

// Closer points see the same speckle, so they would repeat one measurement and not add another.
constexpr double least_neighbour_distance = 12;  // px

// Walks along the contour, whose first point has the number `first`, for up to `steps` points.
void add_neighbours(Neighbourhood& neighbourhood, const Contour& contour, int first, int point, int direction,
                    int steps) {
  const int count = static_cast<int>(contour.points.size());
  const int full = neighbourhood.count + neighbours_each_way;
  Point last = contour.points[point];
  for (int step = 1; step <= steps && neighbourhood.count < full; ++step) {
    const int index = (point + direction * step + count) % count;
    const Point next = contour.points[index];
    if (distance(next, last) < least_neighbour_distance) continue;
    neighbourhood.points[neighbourhood.count++] = first + index;
    last = next;
  }
}

}  // namespace

std::vector<Follower> followers_of(const Contours& contours) {
  std::vector<Follower> followers;
  for (const Point point : all_points(contours))
    followers.push_back({.pose = {.centre = {static_cast<float>(point.x), static_cast<float>(point.y)}}});
  return followers;
}

std::vector<Neighbourhood> neighbourhoods_of(const Contours& contours) {
  std::vector<Neighbourhood> all;
  for (const Contour& contour : contours) {
    const int first = static_cast<int>(all.size());
    const int count = static_cast<int>(contour.points.size());
    for (int point = 0; point < count; ++point) {
      Neighbourhood neighbourhood{.count = 1, .points = {first + point}};
      const int behind = contour.closed ? (count - 1) / 2 : point;
      add_neighbours(neighbourhood, contour, first, point, -1, behind);
      add_neighbours(neighbourhood, contour, first, point, 1, count - 1 - behind);
      all.push_back(neighbourhood);
    }
  }
  return all;
}

std::vector<TrackedPoint> report(std::span<const Follower> followers) {
  std::vector<TrackedPoint> points;
  for (const Follower& follower : followers)
    points.push_back({follower.pose.centre.x, follower.pose.centre.y, follower.score, follower.state});
  return points;
}

}  // namespace ks::robust
