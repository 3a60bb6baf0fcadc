#pragma once

#include "core/learning/pyramid.h"

// From the scores of windows to boxes.
namespace ks {

inline constexpr int max_detections = 4096;

// Whether a window beats its eight neighbours. Of equal scores, the first in reading order does.
KS_HOST_DEVICE inline bool is_peak(View<const float> scores, int x, int y) {
  const float own = scores(x, y);
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      if (!scores.contains(x + dx, y + dy)) continue;
      const float other = scores(x + dx, y + dy);
      if (other > own || (other == own && 3 * dy + dx < 0)) return false;
    }
  }
  return true;
}

// The peaks that reach the threshold, from the highest down.
std::vector<Detection> peaks_in(const Pyramid& pyramid, View<const float> scores, float threshold);
// Keeps each of those peaks that no higher one which is kept suppresses, up to max_detections.
std::vector<Detection> suppressed(const std::vector<Detection>& peaks);

}  // namespace ks
