#pragma once

#include "app/session/jobs/job.h"
#include "engine/run/chain.h"
#include "ui/model/scene.h"

namespace ks::app {

// Times variants, or shapes of blocks, against each other in the background, and fills the scene row by row.
class ComparisonJob {
 public:
  ComparisonJob(ui::Scene& scene, UiQueue& queue, int threads)
      : scene_(scene), threads_(threads), job_(queue) {}

  // Both time the last recipe, on what the others make of the scene's frame. `source` becomes the job's own.
  void start(std::shared_ptr<FrameSource> source, const engine::Recipes& recipes, std::string origin,
             bool sweep_sizes);
  void sweep_blocks(std::shared_ptr<FrameSource> source, const engine::Recipes& recipes);
  // Drops a sweep of blocks that was for other work.
  void sync(engine::Recipe recipe);
  void forget_blocks();
  void stop();
  void show_saved(BenchmarkReport report, std::string origin);

 private:
  ui::Scene& scene_;
  int threads_;
  std::optional<engine::Recipe> swept_;  // without its block
  Job job_;
};

}  // namespace ks::app
