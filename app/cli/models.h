#pragma once

#include "app/cli/arguments.h"
#include "app/cli/progress.h"
#include "engine/learning/teaching.h"

namespace ks::app {

// Training that tells how far it is on standard error.
class ShownTraining {
 public:
  explicit ShownTraining(int threads);

  const engine::Training& operator*() const { return training_; }
  const engine::Training* operator->() const { return &training_; }
  void clear() { progress_.clear(); }

 private:
  std::mutex mutex_;
  Progress progress_{100, "steps"};
  engine::Training training_;
};

// Gives a texture stage what it learns from --scribbles on that source, if the flag is given.
void learn_scribbles(Parameters& parameters, const Arguments& arguments, FrameSource& source);
// The parameters for checking or timing. An operation that learns and has no model is taught on a bundled
// sample.
Parameters with_any_model(const Arguments& arguments, const OperationRef& operation, FrameSource& source);

}  // namespace ks::app
