#include "app/session/run_log.h"

#include <ranges>

namespace ks::app {

void log_display(ui::Scene& scene, const Snapshot& snapshot, double milliseconds) {
  const engine::Recipe& recipe = snapshot.request.recipes.back();
  if (!recipe.parameters.operation().tracks_points) {
    Timing timing = snapshot.timing;
    timing.display = milliseconds;
    timing.disturbed = scene.tracking.running;
    log_run(scene, recipe, snapshot.input.shape().size(), snapshot.request.frame, timing);
    return;
  }
  // The tracking job has timed this frame, all but its display.
  if (scene.controls.timings_paused) return;
  for (TimedRun& run :
       scene.runs | std::views::reverse | std::views::take(scene.tracking.tracks.frames.size())) {
    if (run.frame == snapshot.request.frame && run.operation == recipe.variant->operation)
      run.timing.display = milliseconds;
  }
}

void log_run(ui::Scene& scene, const engine::Recipe& recipe, Size size, int frame, Timing timing) {
  constexpr std::size_t most_runs_kept = 100'000;
  scene.comparison.disturbed |= scene.comparison.running;
  if (scene.controls.timings_paused) return;
  std::vector<TimedRun>& runs = scene.runs;
  if (runs.size() == most_runs_kept) runs.erase(runs.begin(), runs.begin() + most_runs_kept / 10);
  timing.disturbed |= scene.comparison.running;
  runs.push_back({timing, std::string(recipe.variant->operation), std::string(recipe.variant->name),
                  recipe.flags(), size, frame});
}

}  // namespace ks::app
