#pragma once

#include "app/session/editor.h"
#include "app/session/jobs/job.h"
#include "engine/learning/teaching.h"

namespace ks::app {

// Keeps the shown stage's model in step with the examples. A new model is no step to undo of its own.
class TrainingJob {
 public:
  TrainingJob(UiQueue& queue, Editor& editor, int threads);

  const ui::TrainingState& state() const { return state_; }

  void sync();
  // Leaves the model as it is, until the examples change or `resume` is called.
  void stop();
  void resume() { is_tried_ = false; }
  // Call when a file has been opened, which may have changed since it was last read.
  void forget_pictures() { pictures_ = std::make_shared<engine::PictureCache>(); }

 private:
  Parameters& stage() const;
  void start(const engine::Teaching& teaching);

  Editor& editor_;
  int threads_;
  ui::TrainingState state_;
  std::optional<engine::Teaching> wanted_;
  std::string digest_;     // of `wanted_`
  bool is_tried_ = false;  // training on `wanted_` is running, or has failed or been stopped
  std::shared_ptr<engine::PictureCache> pictures_ = std::make_shared<engine::PictureCache>();
  Job job_;
};

}  // namespace ks::app
