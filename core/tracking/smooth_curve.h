#pragma once

#include "core/tracking/tracks.h"

namespace ks {

// `count` points at equal distances along a smooth curve through the knots, inside the frame.
std::vector<Point> smooth_points(std::span<const Point> knots, bool closed, int count, Size frame);
// How many points suit the curve through the knots.
int suitable_count(std::span<const Point> knots, bool closed);

}  // namespace ks
