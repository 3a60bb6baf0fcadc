#pragma once

#include <algorithm>
#include <cmath>

#include "core/image/frame_source.h"

namespace ks::io {

// Gives a clip the rate of these times, one for each frame, and the times themselves unless they are steady.
// Returns false, and changes nothing, if they do not rise.
inline bool set_frame_times(SourceInfo& clip, std::vector<double> seconds) {
  if (seconds.size() < 2 || std::ranges::adjacent_find(seconds, std::not_fn(std::less())) != seconds.end())
    return false;
  const double start = seconds.front();
  const double rate = static_cast<double>(seconds.size() - 1) / (seconds.back() - start);
  if (!std::isnormal(rate)) return false;
  bool steady = true;
  for (std::size_t frame = 0; frame < seconds.size(); ++frame) {
    seconds[frame] -= start;
    // Files round their times.
    steady = steady && std::abs(seconds[frame] * rate - static_cast<double>(frame)) < 0.05;
  }
  clip.frames_per_second = rate;
  clip.frame_seconds = steady ? std::vector<double>() : std::move(seconds);
  return true;
}

}  // namespace ks::io
