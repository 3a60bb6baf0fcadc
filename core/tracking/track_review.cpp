#include "core/tracking/track_review.h"

#include <algorithm>

#include "core/paint/colours.h"

namespace ks {
namespace {

// Ranks the points that share a pixel of the score map. The highest is shown.
float urgency(const TrackedPoint& point) {
  if (!point.known()) return -1;
  if (point.state == PointState::manual) return 9;
  return 1 - point.score + (point.flagged() ? 2.0F : 0) + (point.state == PointState::lost ? 2.0F : 0);
}

// Good scores are dark and calm, so that the bright and the red stand out.
Rgb colour_of(const TrackedPoint& point) {
  if (!point.known()) return {16, 17, 20};
  if (point.state == PointState::manual) return {255, 255, 255};
  if (point.state == PointState::lost) return okabe_ito::vermilion;
  if (point.state == PointState::suspect) return okabe_ito::yellow;
  return viridis().at(static_cast<std::size_t>(30 + 300 * std::clamp(1 - point.score, 0.0F, 0.5F)));
}

}  // namespace

std::vector<std::optional<PointId>> partners_in(const Tracks& other, const Contours& contours) {
  std::vector<std::optional<PointId>> partners;
  for (const Contour& contour : contours) {
    const std::optional<int> twin = find_contour(other.start, contour.name);
    const bool by_number = twin && other.start[*twin].points.size() == contour.points.size();
    const auto theirs =
        twin && !by_number ? other.points_of(*twin, contour.frame) : std::span<const TrackedPoint>();
    for (int i = 0; i < std::ssize(contour.points); ++i) {
      const auto same = std::ranges::find_if(theirs, [&](const TrackedPoint& point) {
        return point.known() && distance(point.place(), contour.points[i]) < 1;
      });
      const int number = by_number ? i : static_cast<int>(same - theirs.begin());
      partners.push_back(twin && (by_number || same != theirs.end()) ? std::optional(PointId{*twin, number})
                                                                     : std::nullopt);
    }
  }
  return partners;
}

std::vector<FrameDistance> distances_between(const Tracks& tracks, const Tracks& other) {
  const std::vector<std::optional<PointId>> partners = partners_in(other, tracks.start);
  std::vector<FrameDistance> all;
  for (int frame = 0; frame < std::ssize(tracks.frames); ++frame) {
    FrameDistance sum{.frame = frame};
    for (int i = 0; i < std::ssize(tracks.frames[frame]); ++i) {
      const TrackedPoint& ours = tracks.frames[frame][i];
      const std::optional<PointId>& partner = partners[i];
      const std::optional<TrackedPoint> theirs = partner ? other.at(*partner, frame) : std::nullopt;
      if (!ours.known() || !theirs) continue;
      const double apart = distance(ours.place(), theirs->place());
      if (sum.points++ == 0 || apart > sum.largest) sum.furthest = id_of(tracks.start, i);
      sum.largest = std::max(sum.largest, apart);
      sum.mean += apart;
    }
    if (sum.points == 0) continue;
    sum.mean /= sum.points;
    all.push_back(sum);
  }
  return all;
}

std::optional<double> mean_score(const Tracks& tracks, int contour, int frame) {
  double sum = 0;
  int count = 0;
  for (const TrackedPoint& point : tracks.points_of(contour, frame)) {
    if (!point.known()) continue;
    sum += point.score;
    ++count;
  }
  return count > 0 ? std::optional(sum / count) : std::nullopt;
}

Buffer score_map(const Tracks& tracks, int frames_in_clip) {
  constexpr Size largest{1024, 64};
  const std::int64_t points = point_count(tracks.start);
  if (points == 0) return {};
  const Size size{std::min(frames_in_clip, largest.width),
                  std::min(static_cast<int>(points), largest.height)};
  std::vector<TrackedPoint> worst(static_cast<std::size_t>(size.width) * size.height,
                                  {.state = PointState::untracked});
  for (std::int64_t frame = 0; frame < std::min<std::int64_t>(std::ssize(tracks.frames), frames_in_clip);
       ++frame) {
    for (std::int64_t i = 0; i < std::ssize(tracks.frames[frame]); ++i) {
      TrackedPoint& kept = worst[i * size.height / points * size.width + frame * size.width / frames_in_clip];
      if (urgency(tracks.frames[frame][i]) > urgency(kept)) kept = tracks.frames[frame][i];
    }
  }
  Buffer map({size.width, size.height, 3});
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x)
      set_colour(map.mutable_pixels(), x, y, colour_of(worst[y * size.width + x]));
  }
  return map;
}

std::optional<TrackPlace> next_suspect_place(const Tracks& tracks, int frame, std::optional<PointId> point,
                                             bool backwards) {
  const std::int64_t points = point_count(tracks.start);
  const std::int64_t places = points * std::ssize(tracks.frames);
  const auto flagged = [&](std::int64_t place) {
    return place >= 0 && !tracks.frames[place / points].empty() &&
           tracks.frames[place / points][place % points].flagged();
  };
  const bool has_point = point && contains(tracks.start, *point);
  const std::int64_t from =
      frame * points + (has_point ? index_of(tracks.start, *point) : -static_cast<int>(!backwards));
  for (std::int64_t step = 1; step <= places; ++step) {
    const std::int64_t place = ((from + (backwards ? -step : step)) % places + places) % places;
    if (flagged(place) && !flagged(place - points))
      return TrackPlace{id_of(tracks.start, static_cast<int>(place % points)),
                        static_cast<int>(place / points)};
  }
  return std::nullopt;
}

}  // namespace ks
