#include "core/tracking/key_frames.h"

#include <algorithm>

namespace ks {

Restart restart_at(const Tracks& uncorrected, PointId id, int frame) {
  constexpr int most_neighbours = 24;  // each way
  const Contour& whole = uncorrected.start[id.contour];
  const std::span<const TrackedPoint> points = uncorrected.points_of(id.contour, frame);
  const int count = static_cast<int>(points.size());
  const int behind = std::min(most_neighbours, whole.closed ? (count - 1) / 2 : id.point);
  const int ahead = std::min(most_neighbours, count - 1 - (whole.closed ? behind : id.point));
  Restart restart{{.name = "", .closed = false, .frame = frame}, behind};
  for (int i = -behind; i <= ahead; ++i)
    restart.contour.points.push_back(points[(id.point + i + count) % count].place());
  for (const Correction& correction : whole.corrections) {
    if (correction.point == id.point && correction.frame == frame)
      restart.contour.points[behind] = correction.place;
  }
  return restart;
}

std::vector<TrackedPoint> join_tracks(std::span<const TrackedPoint> forwards,
                                      std::span<const TrackedPoint> backwards) {
  // Each direction scores a step in the frame at which it arrives.
  std::vector<double> doubt(forwards.size());
  for (std::size_t i = 1; i < doubt.size(); ++i) {
    const double score = std::clamp(std::min(forwards[i].score, backwards[i - 1].score), 0.0F, 1.0F);
    doubt[i] = doubt[i - 1] + std::pow(1 - score, 4) + 1e-6;
  }
  std::vector<TrackedPoint> joined;
  for (std::size_t i = 0; i < doubt.size(); ++i) {
    const auto share = static_cast<float>(doubt[i] / doubt.back());
    TrackedPoint point = share < 0.5F ? forwards[i] : backwards[i];
    point.x = std::lerp(forwards[i].x, backwards[i].x, share);
    point.y = std::lerp(forwards[i].y, backwards[i].y, share);
    // Far from both tracks, the place is a guess.
    constexpr double furthest_trusted = 3;  // px
    const double stray =
        std::min(distance(point.place(), forwards[i].place()), distance(point.place(), backwards[i].place()));
    if (stray > furthest_trusted && !point.flagged()) point.state = PointState::suspect;
    joined.push_back(point);
  }
  return joined;
}

void mark_corrections(Tracks& tracks) {
  for (int i = 0; i < std::ssize(tracks.start); ++i) {
    for (const Correction& each : tracks.start[i].corrections) {
      tracks.set({i, each.point}, each.frame,
                 {static_cast<float>(each.place.x), static_cast<float>(each.place.y), 1, PointState::manual});
    }
  }
}

}  // namespace ks
