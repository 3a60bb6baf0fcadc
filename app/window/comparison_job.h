#pragma once

#include "app/window/job.h"
#include "ui/scene.h"

namespace ks::app {

// Runs the ladder of variants in the background, and fills the scene's comparison row by row.
class ComparisonJob {
 public:
  ComparisonJob(ui::Scene& scene, Mailbox& mailbox, int threads)
      : scene_(scene), threads_(threads), job_(mailbox) {}

  // On the scene's current frame and parameters. `source` becomes the job's own.
  void start(std::shared_ptr<FrameSource> source, std::string origin, bool sweep_sizes);
  void stop();
  void show_saved(BenchmarkReport report, std::string origin);

 private:
  ui::Scene& scene_;
  int threads_;
  Job job_;
};

}  // namespace ks::app
