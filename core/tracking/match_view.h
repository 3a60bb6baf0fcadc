#pragma once

#include <functional>

#include "core/operations/track.h"

namespace ks {

// How the tracker found one point in one frame, worked out again with its own formulas. The pictures are on
// the host, and places are in their pixels.
struct MatchView {
  PointId point;
  int frame = 0;
  int key_frame = 0;  // the frame from which the point was tracked to `frame`
  Buffer at_key_frame{};
  Buffer steadied{};  // the same view in this frame, centred on the point
  // The next three pictures are null in a key frame, where nothing is searched for.
  Buffer pattern{};
  Buffer region{};
  Buffer scores{};  // viridis, from 0 to 1
  Point found_in_region{};
  Point peak{};
  double peak_score = 0;
  double pattern_side = 0;  // px
  double region_side = 0;   // px
  double scores_side = 0;   // px
};

inline constexpr int close_up_side = 64;  // working pixels

// Returns nothing if the point is not tracked in `frame`. `grey_frame` supplies host frames as the tracker
// got them.
std::optional<MatchView> match_view(const TrackParameters& track, const Tracks& tracks, PointId point,
                                    int frame, const std::function<Buffer(int)>& grey_frame);

}  // namespace ks
