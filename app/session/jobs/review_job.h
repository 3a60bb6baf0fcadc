#pragma once

#include "app/session/jobs/job.h"
#include "app/session/jobs/worker_context.h"
#include "engine/run/chain.h"
#include "ui/model/scene.h"

namespace ks::app {

// Keeps the scene's measurements, and its view of the selected point, those of the tracks under review.
class ReviewJob {
 public:
  ReviewJob(ui::Scene& scene, UiQueue& queue, int threads)
      : scene_(scene), threads_(threads), measuring_(queue), matching_(queue) {}

  // `clip` becomes the job's own.
  void set_clip(std::shared_ptr<FrameSource> clip) {
    worker_ = std::make_shared<WorkerContext>(std::move(clip), threads_);
  }
  // `recipes` made those tracks, or would have.
  void sync(int edition, const engine::Recipes& recipes);

 private:
  struct Subject {
    int edition = -1;
    bool reference = false;

    bool operator==(const Subject&) const = default;
  };

  void measure();
  void match(const engine::Recipes& recipes);

  ui::Scene& scene_;
  std::shared_ptr<WorkerContext> worker_;
  Subject subject_;
  std::shared_ptr<const Tracks> tracks_;  // null until they are whole
  std::optional<MeasureSettings> measured_with_;
  std::optional<TrackPlace> matched_;
  int threads_;
  Job measuring_;
  Job matching_;
};

}  // namespace ks::app
