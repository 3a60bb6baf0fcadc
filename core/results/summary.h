#pragma once

#include "core/inspect/codes.h"
#include "core/results/pixels.h"

namespace ks {

// What the plot of a result is drawn from, on the host. Each kind fills its own part: see Kind::summarise.
struct ResultSummary {
  LevelHistograms histograms{};
  Buffer labels{};
  CodeHistogram codes{};
};

}  // namespace ks
