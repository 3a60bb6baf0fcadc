#pragma once

#include "app/session/jobs/job.h"
#include "app/session/jobs/worker_context.h"
#include "engine/run/chain.h"
#include "ui/model/scene.h"

namespace ks::app {

// Fills the scene's sweep with the shown result at several values of one field.
class SweepJob {
 public:
  SweepJob(ui::Scene& scene, UiQueue& queue, int threads) : scene_(scene), threads_(threads), job_(queue) {}

  // `source` becomes the job's own.
  void set_source(std::shared_ptr<FrameSource> source) {
    worker_ = std::make_shared<WorkerContext>(std::move(source), threads_);
  }
  // `variant` is that of the shown stage.
  void sync(const Variant& variant);

 private:
  struct Task {
    std::shared_ptr<WorkerContext> worker;
    int frame = 0;
    bool glyphs_from_blocks = false;
    std::vector<FieldValue> values{};
    std::vector<engine::Recipes> recipes{};  // for each value

    bool operator==(const Task&) const = default;
  };

  Task task_for(const Variant& variant) const;
  static ui::Sweep::Cell compute(const Task& task, std::size_t index, const Buffer& frame);

  ui::Scene& scene_;
  std::shared_ptr<WorkerContext> worker_;
  Task synced_;
  int threads_;
  Job job_;
};

}  // namespace ks::app
