#pragma once

#include "app/session/jobs/job.h"
#include "app/session/jobs/worker_context.h"
#include "engine/run/chain.h"
#include "ui/model/scene.h"

namespace ks::app {

// Keeps the scene's measurements, and its view of the selected point, those of the tracks under review.
class ReviewJob {
 public:
  ReviewJob(ui::Scene& scene, Mailbox& mailbox, int threads)
      : scene_(scene), threads_(threads), measuring_(mailbox), matching_(mailbox) {}

  // `clip` becomes the job's own.
  void set_clip(std::shared_ptr<FrameSource> clip) {
    bench_ = std::make_shared<Workbench>(std::move(clip), threads_);
  }
  // `recipes` made those tracks, or would have.
  void follow(int edition, const Recipes& recipes);

 private:
  struct Subject {
    int edition = -1;
    bool rival = false;

    bool operator==(const Subject&) const = default;
  };

  void measure();
  void match(const Recipes& recipes);

  ui::Scene& scene_;
  std::shared_ptr<Workbench> bench_;
  Subject subject_;
  std::shared_ptr<const Tracks> tracks_;  // null until they are whole
  std::optional<MeasureSettings> measured_with_;
  std::optional<TrackPlace> matched_;
  int threads_;
  Job measuring_;
  Job matching_;
};

}  // namespace ks::app
