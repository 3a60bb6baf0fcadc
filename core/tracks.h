#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/shape.h"

namespace ks {

inline constexpr int max_points = 10'000;
inline constexpr std::string_view inner_wall = "endo";
inline constexpr std::string_view outer_wall = "epi";

// In pixels, whose centres are at whole numbers.
struct Point {
  double x = 0;
  double y = 0;

  bool operator==(const Point&) const = default;
};

struct Contour {
  std::string name;
  bool closed = true;
  std::vector<Point> points{};

  bool operator==(const Contour&) const = default;
};

using Contours = std::vector<Contour>;

enum class PointState : std::uint8_t { ok, suspect, lost, manual };

struct TrackedPoint {
  float x = 0;
  float y = 0;
  float score = 1;
  PointState state = PointState::ok;

  bool operator==(const TrackedPoint&) const = default;
};

struct Tracks {
  Contours start;
  std::vector<std::vector<TrackedPoint>> frames{};  // each in the order of all_points(start)
};

// A circle from which start points are taken.
struct Ring {
  Point centre;
  double radius = 0;

  bool operator==(const Ring&) const = default;
};

struct WallRings {
  Ring inner;
  Ring outer;

  bool operator==(const WallRings&) const = default;
};

std::string_view name_of(PointState state);
std::vector<Point> all_points(const Contours& contours);
// Whether the point lies on one of the frame's pixels.
bool is_inside(Point point, Size frame);

WallRings centred_rings(Size frame);
// Evenly spaced points, as many as Rodinia uses. Any that fall outside the frame move onto its edge.
Contours contours_of(const WallRings& rings, Size frame);

}  // namespace ks
