#include "core/tracking/tracks.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace ks {
namespace {

Contour contour_of(std::string_view name, const Ring& ring, int count, Size frame, int start_frame) {
  Contour contour{.name = std::string(name), .frame = start_frame};
  for (int i = 0; i < count; ++i) {
    const double angle = 2 * std::numbers::pi * i / count;
    contour.points.push_back(
        clamped_to(ring.centre + Point{std::cos(angle), std::sin(angle)} * ring.radius, frame));
  }
  return contour;
}

}  // namespace

std::span<const TrackedPoint> Tracks::points_of(int contour, int frame) const {
  if (frame < 0 || frame >= std::ssize(frames) || frames[frame].empty()) return {};
  return std::span(frames[frame]).subspan(index_of(start, {contour, 0}), start[contour].points.size());
}

std::optional<TrackedPoint> Tracks::at(PointId id, int frame) const {
  if (!contains(start, id)) return std::nullopt;
  const std::span<const TrackedPoint> points = points_of(id.contour, frame);
  return points.empty() || !points[id.point].known() ? std::nullopt : std::optional(points[id.point]);
}

void Tracks::set(PointId id, int frame, const TrackedPoint& point) {
  if (frame >= std::ssize(frames)) frames.resize(frame + 1);
  if (frames[frame].empty()) frames[frame].assign(point_count(start), {.state = PointState::untracked});
  frames[frame][index_of(start, id)] = point;
}

int Tracks::tracked_frames() const {
  return static_cast<int>(std::ranges::count_if(frames, [](const auto& points) { return !points.empty(); }));
}

std::string_view name_of(PointState state) {
  constexpr std::array<std::string_view, 5> names{"ok", "suspect", "lost", "manual", "untracked"};
  return names.at(static_cast<std::size_t>(state));
}

std::string_view name_of(Doubt doubt) {
  constexpr std::array<std::string_view, doubt_count> names{
      "", "no-match", "weak-match", "uncertain", "frame-steps", "second-tracker", "artefact", "key-frames"};
  return names.at(static_cast<std::size_t>(doubt));
}

std::string_view words_for(Doubt doubt) {
  constexpr std::array<std::string_view, doubt_count> words{
      "",
      "Nothing here looks like the previous frame.",
      "The match with the previous frame is weak.",
      "The steps so far leave its place uncertain.",
      "Tracking on every second frame puts it elsewhere.",
      "A second tracker puts it elsewhere.",
      "Something steady, such as text or clutter, seems to hold it back.",
      "The tracks from the key frames on both sides disagree."};
  return words.at(static_cast<std::size_t>(doubt));
}

std::vector<Point> all_points(const Contours& contours) {
  std::vector<Point> points;
  for (const Contour& contour : contours)
    points.insert(points.end(), contour.points.begin(), contour.points.end());
  return points;
}

int point_count(const Contours& contours) {
  return index_of(contours, {static_cast<int>(contours.size()), 0});
}

bool contains(const Contours& contours, PointId id) {
  return id.contour >= 0 && id.contour < std::ssize(contours) && id.point >= 0 &&
         id.point < std::ssize(contours[id.contour].points);
}

int index_of(const Contours& contours, PointId id) {
  for (int before = 0; before < id.contour; ++before)
    id.point += static_cast<int>(contours[before].points.size());
  return id.point;
}

PointId id_of(const Contours& contours, int index) {
  PointId id{0, index};
  while (id.point >= std::ssize(contours.at(id.contour).points))
    id.point -= static_cast<int>(contours[id.contour++].points.size());
  return id;
}

std::optional<int> find_contour(const Contours& contours, std::string_view name) {
  const auto found = std::ranges::find(contours, name, &Contour::name);
  return found == contours.end() ? std::nullopt : std::optional(static_cast<int>(found - contours.begin()));
}

std::vector<int> key_frames(const Contour& contour, int point) {
  std::vector<int> frames{contour.frame};
  for (const Correction& correction : contour.corrections) {
    if (correction.point == point) frames.push_back(correction.frame);
  }
  std::ranges::sort(frames);
  return frames;
}

Tracks shifted(Tracks tracks, Point shift) {
  for (std::vector<TrackedPoint>& points : tracks.frames) {
    for (TrackedPoint& point : points) {
      point.x += static_cast<float>(shift.x);
      point.y += static_cast<float>(shift.y);
    }
  }
  return tracks;
}

Point clamped_to(Point point, Size frame) {
  return {std::clamp(point.x, 0.0, frame.width - 1.0), std::clamp(point.y, 0.0, frame.height - 1.0)};
}

bool is_inside(Point point, Size frame) {
  return point.x >= -0.5 && point.x < frame.width - 0.5 && point.y >= -0.5 && point.y < frame.height - 0.5;
}

WallRings centred_rings(Size frame) {
  const Point centre{(frame.width - 1) / 2.0, (frame.height - 1) / 2.0};
  const double side = std::min(frame.width, frame.height);
  return {.inner = {centre, 0.14 * side}, .outer = {centre, 0.22 * side}};
}

Contours contours_of(const WallRings& rings, Size frame, int start_frame) {
  return {contour_of(inner_wall, rings.inner, 20, frame, start_frame),
          contour_of(outer_wall, rings.outer, 31, frame, start_frame)};
}

}  // namespace ks
