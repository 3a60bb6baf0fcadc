#pragma once

#include "core/image/buffer.h"
#include "core/tracking/tracks.h"

// What helps to judge tracks.
namespace ks {

// In px, over the points that both results have in that frame.
struct FrameDistance {
  int frame = 0;
  double mean = 0;
  double largest = 0;
  PointId furthest{};  // of the first result
  int points = 0;
};

// For each of all_points, the other's point in the contour of that name: the one of its number, or if the two
// contours differ in their counts, the one that starts at its place.
std::vector<std::optional<PointId>> partners_in(const Tracks& other, const Contours& contours);
// Frames without a common point are left out.
std::vector<FrameDistance> distances_between(const Tracks& tracks, const Tracks& other);

// Nothing where none of the contour's points is tracked.
std::optional<double> mean_score(const Tracks& tracks, int contour, int frame);

// An RGB picture with frames across and points down. Where several share a pixel, the worst shows.
Buffer score_map(const Tracks& tracks, int frames_in_clip);

struct TrackPlace {
  PointId point;
  int frame = 0;

  bool operator==(const TrackPlace&) const = default;
};

// The next place, in the order of frames and then points, where a point turns suspect or lost. It goes on
// from the other end of the clip. With no point, the search starts in `frame` itself.
std::optional<TrackPlace> next_suspect_place(const Tracks& tracks, int frame, std::optional<PointId> point,
                                             bool backwards);

}  // namespace ks
