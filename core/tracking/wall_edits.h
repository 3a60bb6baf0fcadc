#pragma once

#include <array>

#include "core/tracking/tracks.h"

// Edits of a whole wall. `now` is where the contour's points are in the edited frame.
namespace ks {

// Where a drag of one point takes it and its neighbours, by their numbers. The pull fades smoothly to nothing
// over a sixth of the wall's length.
std::vector<std::pair<int, Point>> softly_dragged(std::span<const TrackedPoint> now, bool closed, int point,
                                                  Point place, Size frame);
// The contour's points on a curve through the knots, spaced as they are now, and each as near to its present
// place as that allows.
std::vector<Point> redrawn(std::span<const TrackedPoint> now, bool closed, std::span<const Point> knots,
                           Size frame);
// A bullet-shaped wall from the left hinge over the apex to the right one. The apex is the click opposite the
// shortest side, so the clicks may come in any order.
std::vector<Point> apical_wall(std::array<Point, 3> clicks, Size frame);
// The wall that lies `thickness` px outside the inner one.
Contour outer_wall_of(const Contour& inner, double thickness, Size frame);

}  // namespace ks
