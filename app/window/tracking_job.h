#pragma once

#include "app/engine/runner.h"
#include "app/window/job.h"
#include "ui/scene.h"

namespace ks::app {

// Keeps the scene's tracks those of its start points and the current recipe, filling them frame by frame.
class TrackingJob {
 public:
  using OnFrame = std::function<void(const Recipe&, int frame, const Timing&)>;

  TrackingJob(ui::Scene& scene, Mailbox& mailbox, int threads, OnFrame on_frame)
      : scene_(scene), on_frame_(std::move(on_frame)), runner_(threads), job_(mailbox) {}

  // `clip` becomes the job's own. It starts with rings that are not tracked yet.
  void set_clip(std::shared_ptr<FrameSource> clip);
  void set_start(Contours start, std::optional<WallRings> rings);
  // Starts again, unless these are the tracks that it has or is making.
  void follow(const Recipe& recipe);

 private:
  ui::Scene& scene_;
  OnFrame on_frame_;
  std::shared_ptr<FrameSource> clip_;
  std::optional<Recipe> followed_;
  Runner runner_;
  Job job_;
};

}  // namespace ks::app
