#pragma once

#include "app/session/jobs/job.h"
#include "app/session/jobs/worker_context.h"
#include "app/session/prompts.h"
#include "engine/learning/teaching.h"
#include "engine/run/chain.h"
#include "ui/model/scene.h"

namespace ks::app {

// Computes the shown result at several values of one field.
class SweepJob {
 public:
  SweepJob(UiQueue& queue, Prompts& prompts, int threads)
      : prompts_(prompts), threads_(threads), job_(queue) {}

  const ui::Sweep& state() const { return state_; }

  // Hands `source` over to the job. No other code may read from it afterwards.
  void set_source(std::shared_ptr<FrameSource> source) {
    worker_ = std::make_shared<WorkerContext>(std::move(source), threads_);
  }
  // Starts or cancels the sweep to match the controls. `variant` is the shown stage's.
  void sync(const ui::Controls& controls, const VariantRef& variant);
  void forget();

 private:
  struct Task {
    std::shared_ptr<WorkerContext> worker;
    int frame = 0;
    bool glyphs_from_blocks = false;
    std::vector<FieldValue> values{};
    std::vector<engine::Recipes> recipes{};     // for each value
    std::vector<engine::Teaching> teachings{};  // likewise

    bool operator==(const Task&) const = default;
  };

  Task task_for(const ui::Controls& given, const VariantRef& variant) const;
  static ui::Sweep::Cell compute(const Task& task, std::size_t index, const Buffer& frame,
                                 const std::stop_token& stop);

  Prompts& prompts_;
  ui::Sweep state_;
  std::shared_ptr<WorkerContext> worker_;
  Task synced_;
  int threads_;
  Job job_;
};

}  // namespace ks::app
