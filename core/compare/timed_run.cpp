#include "core/compare/timed_run.h"

#include <algorithm>

namespace ks {
namespace {

// Loading and allocating are left out, or a first run would flatten all the others.
Spread spread_once_started(std::span<const TimedRun> runs) {
  return spread_over(runs,
                     [](const Timing& timing) { return timing.total() - timing.load - timing.allocate; });
}

}  // namespace

Spread spread_over(std::span<const TimedRun> runs, const std::function<double(const Timing&)>& time) {
  std::vector<double> values;
  for (const TimedRun& run : runs) values.push_back(time(run.timing));
  std::erase(values, 0.0);
  return spread_of(std::move(values));
}

std::span<const TimedRun> with_latest_settings(std::span<const TimedRun> runs) {
  const auto other = std::find_if(runs.rbegin(), runs.rend(),
                                  [&](const TimedRun& run) { return !run.same_settings(runs.back()); });
  return runs.last(other - runs.rbegin());
}

double time_to_fit(std::span<const TimedRun> runs) {
  const auto other = std::find_if(runs.rbegin(), runs.rend(),
                                  [&](const TimedRun& run) { return run.variant != runs.back().variant; });
  // A variant's first run also starts its threads or its stream, and shares the textures with CUDA.
  const auto warm = runs.last(std::max<std::ptrdiff_t>(other - runs.rbegin() - 1, 1));
  const double newest =
      std::max(spread_once_started(warm).p95, spread_once_started(with_latest_settings(runs)).median);
  // An earlier variant shows its speed beside the newest, unless it is so slow that it would flatten that.
  constexpr double most_shrinking = 8;
  return std::clamp(spread_once_started(runs).p95, newest, most_shrinking * newest);
}

}  // namespace ks
