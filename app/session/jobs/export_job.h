#pragma once

#include "app/session/jobs/job.h"
#include "engine/run/chain.h"
#include "ui/model/action.h"

namespace ks::app {

// Writes what the scene holds to a file, in the background, one export at a time.
class ExportJob {
 public:
  ExportJob(ui::Scene& scene, UiQueue& queue, int threads) : scene_(scene), threads_(threads), job_(queue) {}

  // `recipes` are those of the shown result, and `source` becomes the job's own. Throws Error if the last
  // export is still running, or if the path is that of a file in use.
  void start(const ui::Export& request, std::shared_ptr<FrameSource> source, engine::Recipes recipes,
             std::function<void(bool saved)> on_end);
  void cancel();

 private:
  ui::Scene& scene_;
  int threads_;
  Job job_;
};

}  // namespace ks::app
