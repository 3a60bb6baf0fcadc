#include "core/learning/suppression.h"

#include <tuple>

namespace ks {

std::vector<Detection> peaks_in(const Pyramid& pyramid, View<const float> scores, float threshold) {
  std::vector<Detection> peaks;
  for (const Level& level : pyramid.levels) {
    for (int y = level.first_row; y < level.first_row + level.windows.height; ++y) {
      for (int x = 0; x < level.windows.width; ++x) {
        if (scores(x, y) >= threshold && is_peak(scores, x, y))
          peaks.push_back({pyramid.box_at(x, y), scores(x, y), x, y});
      }
    }
  }
  std::ranges::sort(peaks, {},
                    [](const Detection& peak) { return std::tuple(-peak.score, peak.row, peak.column); });
  return peaks;
}

std::vector<Detection> suppressed(const std::vector<Detection>& peaks) {
  std::vector<Detection> kept;
  for (const Detection& peak : peaks) {
    if (kept.size() == max_detections) break;
    if (std::ranges::none_of(kept, [&](const Detection& higher) { return suppresses(higher.box, peak.box); }))
      kept.push_back(peak);
  }
  return kept;
}

}  // namespace ks
