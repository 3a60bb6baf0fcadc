#pragma once

#include "core/tracking/tracks.h"

// How corrections become tracks.
namespace ks {

struct Restart {
  Contour contour;
  int point = 0;
};

// A corrected point among its neighbours, which help to track it, in the frame of that correction.
Restart restart_at(const Tracks& uncorrected, PointId id, int frame);

// Joins the forward and the backward track between two key frames, both given in frame order. The result
// passes from one to the other where their scores are poor, since that is where one of them slipped.
std::vector<TrackedPoint> join_tracks(std::span<const TrackedPoint> forwards,
                                      std::span<const TrackedPoint> backwards);

// Puts each corrected point exactly where the user did.
void mark_corrections(Tracks& tracks);

}  // namespace ks
