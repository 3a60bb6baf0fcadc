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

// One track between two key frames, from those that start at either. Both are in the order of the frames. It
// passes from the one to the other where their scores are poor, since that is where one of them slipped.
std::vector<TrackedPoint> join_tracks(std::span<const TrackedPoint> forwards,
                                      std::span<const TrackedPoint> backwards);

// Puts each corrected point exactly where the user did.
void mark_corrections(Tracks& tracks);

}  // namespace ks
