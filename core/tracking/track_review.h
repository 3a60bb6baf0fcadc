#pragma once

#include "core/image/buffer.h"
#include "core/tracking/tracks.h"

// What helps to judge tracks.
namespace ks {

// The distance between two sets of tracks in one frame, in px, over the points that both results have there.
struct FrameDistance {
  int frame = 0;
  double mean = 0;
  double largest = 0;
  PointId furthest{};  // of the first result
  int points = 0;
};

// For each of all_points(contours), the matching point in `other`'s contour of the same name: the point with
// the same number, or, if the contours differ in their counts, the point that starts at the same place.
std::vector<std::optional<PointId>> partners_in(const Tracks& other, const Contours& contours);
// The distances frame by frame. Frames without a common point are left out.
std::vector<FrameDistance> distances_between(const Tracks& tracks, const Tracks& other);

// A contour's mean score in one frame. Nothing if none of its points is tracked there.
std::optional<double> mean_score(const Tracks& tracks, int contour, int frame);

// An RGB picture of the scores, with frames across and points down. Where several share a pixel, the worst
// shows.
Buffer score_map(const Tracks& tracks, int frames_in_clip);

struct TrackPlace {
  PointId point;
  int frame = 0;

  bool operator==(const TrackPlace&) const = default;
};

// The next place, in the order of frames and then points, where a point turns suspect or lost. The search
// wraps around the ends of the clip. With no `point`, it starts in `frame` itself.
std::optional<TrackPlace> next_suspect_place(const Tracks& tracks, int frame, std::optional<PointId> point,
                                             bool backwards);

}  // namespace ks
