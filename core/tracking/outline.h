#pragma once

#include <array>

#include "core/tracking/tracks.h"

namespace ks {

inline constexpr int wall_segments = 6;
using PerSegment = std::array<double, wall_segments>;

// A contour's polygon in one frame. Edge i runs from point i to the next.
struct Outline {
  std::vector<Point> points;
  bool closed = true;

  int edges() const;
  Point along(int edge) const { return points[(edge + 1) % points.size()] - points[edge]; }
  double length_of(int edge) const { return distance(along(edge), {}); }
  double length() const;
  // The area, positive if the points run clockwise on the screen. An open outline is closed by its chord.
  double signed_area() const;
  // Whether it is more than a nearly straight line, such as one along the septum.
  bool encloses() const { return std::abs(signed_area()) > 0.02 * length() * length(); }
  Point centroid() const;
  // The unit normal at a point, pointing away from the enclosed area.
  Point outward_normal(int point) const;
  // How far the ray goes before it meets the outline, in lengths of `direction`.
  std::optional<double> distance_along(Point from, Point direction) const;
};

// For each edge, the share of it that lies in each segment. On a closed outline the segments are wedges
// around the centroid, clockwise from the landmark, which is in degrees clockwise from the top. On an open
// one they are equal lengths from the first point.
std::vector<PerSegment> segment_shares(const Outline& outline, double landmark_degrees);
PerSegment segment_lengths(const Outline& outline, std::span<const PerSegment> shares);
Point landmark_direction(double degrees);

}  // namespace ks
