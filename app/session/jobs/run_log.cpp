#include "app/session/jobs/run_log.h"

#include <ranges>

namespace ks::app {

void RunLog::add(const engine::Recipe& recipe, Size size, int frame, Timing timing) {
  constexpr std::size_t most_runs_kept = 100'000;
  if (runs_.size() == most_runs_kept) runs_.erase(runs_.begin(), runs_.begin() + most_runs_kept / 10);
  runs_.push_back({std::move(timing), recipe.parameters.operation().name, recipe.variant->name,
                   recipe.flags(), size, frame, recipe.variant->backend.on_gpu});
}

void RunLog::set_display_time(std::string_view operation, int frame, double milliseconds,
                              std::size_t latest) {
  for (TimedRun& run : runs_ | std::views::reverse | std::views::take(latest)) {
    if (run.frame == frame && run.operation == operation) run.timing.display = milliseconds;
  }
}

}  // namespace ks::app
