#pragma once

#include <cmath>
#include <cstdint>

#include "core/operations/track.h"
#include "core/tracking/tracks.h"

// Rodinia's tracker, for one point. Templates are in fixed point and all sums are integers, so every
// variant finds the same scores in whatever order it adds.
namespace ks::classic {

inline constexpr int frames_between_updates = 10;

KS_HOST_DEVICE inline int template_side(const TrackParameters& track) {
  return 2 * track.template_radius + 1;
}
KS_HOST_DEVICE inline int template_area(const TrackParameters& track) {
  return template_side(track) * template_side(track);
}
KS_HOST_DEVICE inline int candidate_count(const TrackParameters& track) {
  return track.max_move * track.max_move;
}
// The side of the square that holds the windows of all candidates.
KS_HOST_DEVICE inline int region_side(const TrackParameters& track) {
  return template_side(track) + track.max_move - 1;
}

struct Position {
  int x = 0;
  int y = 0;
};

struct Follower {
  Position position;
  Position anchor;
  float score = 1;
};

inline Follower start_at(Point point) {
  const Position position{static_cast<int>(std::floor(point.x + 0.5)),
                          static_cast<int>(std::floor(point.y + 0.5))};
  return {position, position};
}

inline TrackedPoint report(const Follower& follower) {
  return {static_cast<float>(follower.position.x), static_cast<float>(follower.position.y), follower.score,
          follower.score > 0 ? PointState::ok : PointState::lost};
}

// A template's pixel, in 1/65536 of a grey level.
using TemplateValue = std::uint32_t;

// A template's pixel as it is correlated: in 1/128 of a grey level, which fits a signed 16-bit lane.
KS_HOST_DEVICE inline int correlated(TemplateValue value) {
  return static_cast<int>((value + 256) >> 9);
}

// Pixel (column, row) of the template after an update that keeps `kept` of its old value.
KS_HOST_DEVICE inline TemplateValue blended(const TrackParameters& track, Pixels frame, Position position,
                                            int column, int row, TemplateValue old_value, double kept) {
  const int x = position.x - track.template_radius + column;
  const int y = position.y - track.template_radius + row;
  const int pixel = frame.contains(x, y) ? frame(x, y) : 0;
  return static_cast<TemplateValue>(rint(kept * old_value + (1 - kept) * (pixel * 65536.0)));
}

KS_HOST_DEVICE inline int searched_pixel(const TrackParameters& track, const Pixels& frame,
                                         const Position& anchor, int x, int y) {
  const bool in_search = abs(x - anchor.x) <= track.search_radius && abs(y - anchor.y) <= track.search_radius;
  return in_search && frame.contains(x, y) ? frame(x, y) : 0;
}

// Candidates are numbered by x and then y, so among equal scores the lowest number wins.
KS_HOST_DEVICE inline Position candidate_position(const TrackParameters& track, Position previous,
                                                  int candidate) {
  return {previous.x - track.max_move / 2 + candidate / track.max_move,
          previous.y - track.max_move / 2 + candidate % track.max_move};
}

// The top left pixel of candidate 0's window.
KS_HOST_DEVICE inline Position region_corner(const TrackParameters& track, Position previous) {
  const Position first = candidate_position(track, previous, 0);
  return {first.x - track.template_radius, first.y - track.template_radius};
}

struct Moments {
  std::int64_t sum = 0;
  std::int64_t squares = 0;

  KS_HOST_DEVICE void add(std::int64_t value) {
    sum += value;
    squares += value * value;
  }
};

// Zero-mean normalised cross-correlation.
KS_HOST_DEVICE inline double correlation(std::int64_t area, Moments pattern, Moments window,
                                         std::int64_t products) {
  const std::int64_t pattern_spread = area * pattern.squares - pattern.sum * pattern.sum;
  const std::int64_t window_spread = area * window.squares - window.sum * window.sum;
  if (pattern_spread == 0 || window_spread == 0) return 0;
  return static_cast<double>(area * products - pattern.sum * window.sum) /
         sqrt(static_cast<double>(pattern_spread) * static_cast<double>(window_spread));
}

KS_HOST_DEVICE inline double candidate_score(const TrackParameters& track, Pixels frame,
                                             const Follower& follower, const TemplateValue* values,
                                             int candidate) {
  const Position centre = candidate_position(track, follower.position, candidate);
  Moments pattern;
  Moments window;
  std::int64_t products = 0;
  for (int dy = -track.template_radius; dy <= track.template_radius; ++dy) {
    for (int dx = -track.template_radius; dx <= track.template_radius; ++dx) {
      const std::int64_t expected = correlated(*values++);
      const std::int64_t seen = searched_pixel(track, frame, follower.anchor, centre.x + dx, centre.y + dy);
      pattern.add(expected);
      window.add(seen);
      products += expected * seen;
    }
  }
  return correlation(template_area(track), pattern, window, products);
}

KS_HOST_DEVICE inline void move_to(const TrackParameters& track, Follower& follower, int candidate,
                                   double score) {
  follower.score = static_cast<float>(score);
  if (score > 0) follower.position = candidate_position(track, follower.position, candidate);
}

KS_HOST_DEVICE inline void move_to_best(const TrackParameters& track, Follower& follower,
                                        const double* scores) {
  int best = 0;
  for (int candidate = 1; candidate < candidate_count(track); ++candidate) {
    if (scores[candidate] > scores[best]) best = candidate;
  }
  move_to(track, follower, best, scores[best]);
}

}  // namespace ks::classic
