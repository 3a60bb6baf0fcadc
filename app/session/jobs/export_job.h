#pragma once

#include "app/session/jobs/job.h"
#include "app/session/prompts.h"
#include "engine/run/chain.h"
#include "io/file/output_plan.h"
#include "ui/model/action.h"

namespace ks::app {

// Writes what the scene holds to a file, in the background, one export at a time.
class ExportJob {
 public:
  ExportJob(UiQueue& queue, Prompts& prompts, int threads)
      : prompts_(prompts), threads_(threads), job_(queue) {}

  const std::optional<ui::Exporting>& state() const { return state_; }

  // `recipes` are those of the shown result, and `source` is handed over to the job's thread. Throws Error if
  // the last export is still running, or if the path is that of a file in use.
  void start(const ui::Export& request, const ui::Scene& scene, std::shared_ptr<FrameSource> source,
             engine::Recipes recipes, std::function<void(bool saved)> on_end);
  void start(const ui::SaveFigure& request, const ui::Scene& scene, std::function<void()> on_failure);
  void cancel();

 private:
  std::shared_ptr<io::OutputPlan> plan_for(const std::vector<std::filesystem::path>& outputs,
                                           const ui::Scene& scene, bool saves_points) const;

  Prompts& prompts_;
  std::optional<ui::Exporting> state_;
  int threads_;
  Job job_;
};

}  // namespace ks::app
