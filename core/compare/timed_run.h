#pragma once

#include <functional>
#include <span>
#include <string>

#include "core/base/timing.h"
#include "core/image/shape.h"

namespace ks {

// One run in the window, and what it ran.
struct TimedRun {
  Timing timing;
  std::string operation;
  std::string variant;
  std::string flags;
  Size size;
  int frame = 0;
  bool on_gpu = false;

  bool same_settings(const TimedRun& other) const {
    return operation == other.operation && variant == other.variant && flags == other.flags &&
           size == other.size;
  }
};

// The spread of one phase. Runs without it do not count: a repeat, for one, is neither decoded nor displayed.
Spread spread_over(std::span<const TimedRun> runs, const std::function<double(const Timing&)>& time);
// The newest runs that share their settings.
std::span<const TimedRun> with_latest_settings(std::span<const TimedRun> runs);
// The time that a graph of these runs must have room for, so that the newest can be read. Some may be longer.
double time_to_fit(std::span<const TimedRun> runs);

}  // namespace ks
