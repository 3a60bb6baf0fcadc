#include "core/compare/timed_run.h"

#include <algorithm>

namespace ks {
namespace {

// Loading and allocating are left out, or a first run would flatten all the others.
Spread spread_once_started(std::span<const TimedRun> runs) {
  std::vector<double> times;
  for (const TimedRun& run : runs)
    times.push_back(run.timing.total() - run.timing.load - run.timing.allocate);
  return spread_of(std::move(times));
}

}  // namespace

std::span<const TimedRun> with_latest_settings(std::span<const TimedRun> runs) {
  const auto other = std::find_if(runs.rbegin(), runs.rend(),
                                  [&](const TimedRun& run) { return !run.same_settings(runs.back()); });
  return runs.last(other - runs.rbegin());
}

double time_to_fit(std::span<const TimedRun> runs) {
  const auto other = std::find_if(runs.rbegin(), runs.rend(),
                                  [&](const TimedRun& run) { return run.variant != runs.back().variant; });
  const double newest = std::max(spread_once_started(runs.last(other - runs.rbegin())).p95,
                                 spread_once_started(with_latest_settings(runs)).median);
  // An earlier variant shows its speed beside the newest, unless it is so slow that it would flatten that.
  constexpr double most_shrinking = 8;
  return std::clamp(spread_once_started(runs).p95, newest, most_shrinking * newest);
}

}  // namespace ks
