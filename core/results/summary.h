#pragma once

#include "core/inspect/codes.h"
#include "core/learning/boxes.h"
#include "core/results/pixels.h"

namespace ks {

// What the plot of a result is drawn from, on the host. Each kind fills its own part: see Kind::summarise.
struct ResultSummary {
  LevelHistograms histograms{};
  Buffer labels{};
  CodeHistogram codes{};
  std::vector<Detection> detections{};
  Buffer scores{};
};

}  // namespace ks
