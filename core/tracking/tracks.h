#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/image/shape.h"

namespace ks {

inline constexpr int max_points = 10'000;
inline constexpr std::string_view inner_wall = "endo";
inline constexpr std::string_view outer_wall = "epi";

// A position in pixels, whose centres are at whole numbers.
struct Point {
  double x = 0;
  double y = 0;

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator*(double factor) const { return {x * factor, y * factor}; }
  bool operator==(const Point&) const = default;
};

inline double distance(Point a, Point b) {
  return std::hypot(a.x - b.x, a.y - b.y);
}

inline double dot(Point a, Point b) {
  return a.x * b.x + a.y * b.y;
}

// How far `arm` reaches along `line`, as a share of that line.
inline double share_along(Point arm, Point line) {
  return dot(arm, line) / std::fmax(dot(line, line), 1e-12);
}

// Where the user says that a point is in one frame.
struct Correction {
  int point = 0;  // within its contour
  int frame = 0;
  Point place;

  bool operator==(const Correction&) const = default;
};

struct Contour {
  std::string name;
  bool closed = true;
  std::vector<Point> points{};
  int frame = 0;                          // the frame in which the points lie, and where tracking starts
  std::vector<Correction> corrections{};  // ordered by point and then by frame

  bool operator==(const Contour&) const = default;
};

using Contours = std::vector<Contour>;

struct PointId {
  int contour = 0;
  int point = 0;

  bool operator==(const PointId&) const = default;
};

// A range of frames, both ends included.
struct FrameRange {
  int first = 0;
  int last = 0;

  bool contains(int frame) const { return frame >= first && frame <= last; }
  bool operator==(const FrameRange&) const = default;
};

// An untracked point has no place in that frame, or none yet.
enum class PointState : std::uint8_t { ok, suspect, lost, manual, untracked };

// Why a point is suspect or lost.
enum class Doubt : std::uint8_t {
  none,
  no_match,
  weak_match,
  uncertain,
  frame_steps,
  second_tracker,
  artefact,
  key_frames
};
inline constexpr int doubt_count = 8;

inline PointState state_for(Doubt doubt) {
  if (doubt == Doubt::none) return PointState::ok;
  return doubt == Doubt::no_match ? PointState::lost : PointState::suspect;
}

struct TrackedPoint {
  float x = 0;
  float y = 0;
  float score = 1;
  PointState state = PointState::ok;
  Doubt doubt = Doubt::none;  // also of a flagged point, if its file gave no reason

  Point place() const { return {x, y}; }
  bool known() const { return state != PointState::untracked; }
  bool flagged() const { return state == PointState::suspect || state == PointState::lost; }
  bool operator==(const TrackedPoint&) const = default;
};

struct Tracks {
  Contours start;
  // The points of each frame from frame 0, in the order of all_points(start). Empty where no point is
  // tracked.
  std::vector<std::vector<TrackedPoint>> frames{};
  double scale = 0;  // at which the robust tracker made and checked them; 0 for any other tracks

  // `points_of` and `at` return an empty result where nothing is tracked.
  std::span<const TrackedPoint> points_of(int contour, int frame) const;
  std::optional<TrackedPoint> at(PointId id, int frame) const;
  void set(PointId id, int frame, const TrackedPoint& point);
  int tracked_frames() const;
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
std::string_view name_of(Doubt doubt);
// A sentence for the user. Both are empty for Doubt::none.
std::string_view words_for(Doubt doubt);
std::vector<Point> all_points(const Contours& contours);
int point_count(const Contours& contours);
bool contains(const Contours& contours, PointId id);
// Convert between a point's id and its index in all_points.
int index_of(const Contours& contours, PointId id);
PointId id_of(const Contours& contours, int index);
std::optional<int> find_contour(const Contours& contours, std::string_view name);
// The start frame and the corrected frames, in rising order.
std::vector<int> key_frames(const Contour& contour, int point);
Tracks shifted(Tracks tracks, Point shift);
Point clamped_to(Point point, Size frame);
// Whether the point lies on one of the frame's pixels.
bool is_inside(Point point, Size frame);

WallRings centred_rings(Size frame);
// Evenly spaced points, as many as Rodinia uses. Any that fall outside the frame move onto its edge.
Contours contours_of(const WallRings& rings, Size frame, int start_frame = 0);

}  // namespace ks
