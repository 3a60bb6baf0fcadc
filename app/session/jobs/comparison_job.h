#pragma once

#include "app/session/jobs/job.h"
#include "app/session/prompts.h"
#include "engine/run/chain.h"
#include "ui/model/scene.h"

namespace ks::app {

// Times variants, or shapes of blocks, against each other in the background, row by row.
class ComparisonJob {
 public:
  // What to time: the last recipe, on the picture that the earlier recipes make of the frame.
  struct Subject {
    std::shared_ptr<FrameSource> source;  // only the job may use it afterwards
    int frame = 0;
    engine::Recipes recipes;
    Contours points{};
  };

  ComparisonJob(UiQueue& queue, Prompts& prompts, int threads)
      : prompts_(prompts), threads_(threads), job_(queue) {}

  const ui::Comparison& comparison() const { return comparison_; }
  const ui::BlockSweep& block_sweep() const { return block_sweep_; }

  void start(Subject subject, std::string origin, bool sweep_sizes);
  void sweep_blocks(Subject subject);
  // Drops the block sweep if it was made for another recipe.
  void sync(engine::Recipe recipe);
  void forget_blocks();
  // Marks the row that is being timed as disturbed.
  void note_other_work() { comparison_.disturbed |= comparison_.running; }
  void stop();
  void show_saved(BenchmarkReport report, std::string origin);

 private:
  Prompts& prompts_;
  ui::Comparison comparison_;
  ui::BlockSweep block_sweep_;
  int threads_;
  std::optional<engine::Recipe> swept_;  // the recipe of the block sweep, without its block shape
  Job job_;
};

}  // namespace ks::app
