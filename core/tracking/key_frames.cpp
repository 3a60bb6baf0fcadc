#include "core/tracking/key_frames.h"

#include <algorithm>
#include <map>
#include <set>

namespace ks {
namespace {

using Span = std::pair<int, int>;  // from a key frame to another frame

std::set<int> corrected_points(const Contour& contour) {
  std::set<int> points;
  for (const Correction& correction : contour.corrections) points.insert(correction.point);
  return points;
}

// From each of the point's corrections, in both directions.
std::vector<Span> spans_of(const Contour& contour, int point, FrameRange frames) {
  std::vector<int> stops = key_frames(contour, point);
  stops.insert(stops.begin(), frames.first);
  stops.push_back(frames.last);
  std::vector<Span> spans;
  for (std::size_t k = 1; k + 1 < stops.size(); ++k) {
    for (const int to : {stops[k - 1], stops[k + 1]}) {
      if (stops[k] != contour.frame && to != stops[k]) spans.emplace_back(stops[k], to);
    }
  }
  return spans;
}

std::map<Span, std::vector<PointId>> spans_to_track(const Contours& contours, FrameRange frames) {
  std::map<Span, std::vector<PointId>> spans;
  for (int i = 0; i < std::ssize(contours); ++i) {
    for (const int point : corrected_points(contours[i])) {
      for (const Span& span : spans_of(contours[i], point, frames)) spans[span].push_back({i, point});
    }
  }
  return spans;
}

// Adds the stretches of one contour that lie within `reach` points of the wanted ones.
void add_stretches(Restart& restart, const Tracks& corrected, int contour, const std::set<int>& wanted,
                   int frame, int reach) {
  const bool closed = corrected.start[contour].closed;
  const std::span<const TrackedPoint> points = corrected.points_of(contour, frame);
  const int count = static_cast<int>(points.size());
  std::vector<bool> taken(count);
  for (const int point : wanted) {
    for (int i = point - reach; i <= point + reach; ++i) {
      if (closed || (i >= 0 && i < count)) taken[(i % count + count) % count] = true;
    }
  }
  const int gap = static_cast<int>(std::find(taken.begin(), taken.end(), false) - taken.begin());
  int index = point_count(restart.start);
  bool continues = false;
  for (int step = 0; step < count; ++step) {
    const int point = ((closed ? gap : 0) + step) % count;
    if (taken[point] && !continues) restart.start.push_back({"", closed && gap == count, {}, frame});
    continues = taken[point];
    if (!continues) continue;
    restart.start.back().points.push_back(points[point].place());
    if (wanted.contains(point)) restart.points.emplace_back(PointId{contour, point}, index);
    ++index;
  }
}

Restart restart_for(const Tracks& corrected, Span span, const std::vector<PointId>& points, int reach) {
  std::map<int, std::set<int>> by_contour;
  for (const PointId id : points) by_contour[id.contour].insert(id.point);
  Restart restart{{}, span.second};
  for (const auto& [contour, wanted] : by_contour)
    add_stretches(restart, corrected, contour, wanted, span.first, reach);
  return restart;
}

}  // namespace

std::vector<Restart> plan_restarts(const Tracks& uncorrected, FrameRange frames, int most_neighbours) {
  const auto spans = spans_to_track(uncorrected.start, frames);
  if (spans.empty()) return {};
  Tracks corrected = uncorrected;
  mark_corrections(corrected);
  constexpr int least_points = 50;  // a smaller task is quick anyway
  // With decoding again in both directions, this keeps the whole within three times the uncorrected time.
  const double budget =
      1.25 * std::max(point_count(uncorrected.start), least_points) * (frames.last - frames.first);
  for (int reach = most_neighbours;; reach /= 2) {
    std::vector<Restart> restarts;
    double work = 0;
    for (const auto& [span, points] : spans) {
      restarts.push_back(restart_for(corrected, span, points, reach));
      work += 1.0 * point_count(restarts.back().start) * std::abs(span.second - span.first);
    }
    if (work <= budget || reach == 0) return restarts;
  }
}

void apply_corrections(Tracks& tracks, FrameRange frames, const TrackBetween& track_between) {
  for (int contour = 0; contour < std::ssize(tracks.start); ++contour) {
    for (const int point : corrected_points(tracks.start[contour])) {
      const PointId id{contour, point};
      const std::vector<int> keys = key_frames(tracks.start[contour], point);
      const auto write = [&](const std::vector<TrackedPoint>& track, int from, int direction) {
        for (int i = 1; i < std::ssize(track); ++i) tracks.set(id, from + i * direction, track[i]);
      };
      write(track_between(id, keys.front(), frames.first), keys.front(), -1);
      write(track_between(id, keys.back(), frames.last), keys.back(), 1);
      for (std::size_t i = 1; i < keys.size(); ++i) {
        std::vector<TrackedPoint> backwards = track_between(id, keys[i], keys[i - 1]);
        std::ranges::reverse(backwards);
        std::vector<TrackedPoint> joined = join_tracks(track_between(id, keys[i - 1], keys[i]), backwards,
                                                       tracks.scale > 0 ? tracks.scale : 1);
        joined.pop_back();
        write(joined, keys[i - 1], 1);
      }
    }
  }
  mark_corrections(tracks);
}

std::vector<TrackedPoint> join_tracks(std::span<const TrackedPoint> forwards,
                                      std::span<const TrackedPoint> backwards, double scale) {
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
    constexpr double furthest_trusted = 3;  // working pixels
    const double stray =
        std::min(distance(point.place(), forwards[i].place()), distance(point.place(), backwards[i].place()));
    if (stray > furthest_trusted * scale && !point.flagged()) {
      point.state = PointState::suspect;
      point.doubt = Doubt::key_frames;
    }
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
