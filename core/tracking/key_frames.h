#pragma once

#include <functional>

#include "core/tracking/tracks.h"

// How corrections become tracks.
namespace ks {

// One run of the tracker from a frame's corrections.
struct Restart {
  Contours start;  // the corrected points among some neighbours, which help to track them
  int to = 0;      // the next key frame of those points, or the end of the tracked frames
  std::vector<std::pair<PointId, int>> points{};  // each corrected point, and its index in all_points(start)

  int from() const { return start.front().frame; }
};

// The runs that the corrections call for. Points that share two key frames share a run. Each gets as many
// neighbours, up to `most_neighbours` each way, as keeps the work near that of the uncorrected tracks.
std::vector<Restart> plan_restarts(const Tracks& uncorrected, FrameRange frames, int most_neighbours);

// A corrected point's track from the key frame `from` to the frame `to`, in that order.
using TrackBetween = std::function<std::vector<TrackedPoint>(PointId, int from, int to)>;
// Replaces the tracks of the corrected points.
void apply_corrections(Tracks& tracks, FrameRange frames, const TrackBetween& track_between);

// Joins the forward and the backward track between two key frames, both given in frame order. The result
// passes from one to the other where their scores are poor, since that is where one of them slipped.
// `scale` is the tracker's: see tracking_scale.h.
std::vector<TrackedPoint> join_tracks(std::span<const TrackedPoint> forwards,
                                      std::span<const TrackedPoint> backwards, double scale = 1);

// Puts each corrected point exactly where the user did.
void mark_corrections(Tracks& tracks);

}  // namespace ks
