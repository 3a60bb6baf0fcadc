#pragma once

#include "app/session/jobs/job.h"
#include "app/session/jobs/worker_context.h"
#include "app/session/prompts.h"
#include "engine/run/chain.h"
#include "ui/model/scene.h"

namespace ks::app {

// Measures the tracks under review, and makes the view of the selected point's match.
class ReviewJob {
 public:
  // Tells one set of tracks from another.
  struct Subject {
    int edition = -1;
    bool reference = false;

    bool operator==(const Subject&) const = default;
  };

  ReviewJob(UiQueue& queue, Prompts& prompts, int threads)
      : prompts_(prompts), threads_(threads), measuring_(queue), matching_(queue) {}

  const ui::ReviewState& state() const { return state_; }

  // `clip` becomes the job's own.
  void set_clip(std::shared_ptr<FrameSource> clip) {
    worker_ = std::make_shared<WorkerContext>(std::move(clip), threads_);
  }
  // `tracks` is null until they are whole. `recipes` made them, or would have.
  void sync(Subject subject, const Tracks* tracks, const ui::Controls& controls,
            const engine::Recipes& recipes);

 private:
  void measure(const MeasureSettings& settings);
  void match(const ui::Controls& controls, const engine::Recipes& recipes);

  Prompts& prompts_;
  ui::ReviewState state_;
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
