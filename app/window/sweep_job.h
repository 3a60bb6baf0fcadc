#pragma once

#include "app/engine/chain.h"
#include "app/window/job.h"
#include "ui/scene.h"

namespace ks::app {

// Fills the scene's sweep with the shown result at several values of one field.
class SweepJob {
 public:
  SweepJob(ui::Scene& scene, Mailbox& mailbox, int threads)
      : scene_(scene), runner_(threads), job_(mailbox) {}

  // `source` becomes the job's own.
  void set_source(std::shared_ptr<FrameSource> source) { source_ = std::move(source); }
  // `variant` is that of the shown stage.
  void follow(const Variant& variant);

 private:
  struct Task {
    std::shared_ptr<FrameSource> source;
    int frame = 0;
    bool glyphs_from_blocks = false;
    std::vector<FieldValue> values{};
    std::vector<Recipes> recipes{};  // for each value

    bool operator==(const Task&) const = default;
  };

  Task task_for(const Variant& variant) const;
  ui::Sweep::Cell compute(const Task& task, std::size_t index, const Buffer& frame);

  ui::Scene& scene_;
  std::shared_ptr<FrameSource> source_;
  Task followed_;
  Runner runner_;
  Job job_;
};

}  // namespace ks::app
