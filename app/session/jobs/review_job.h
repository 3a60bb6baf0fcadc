#pragma once

#include <mutex>

#include "app/session/jobs/job.h"
#include "app/session/jobs/worker_context.h"
#include "app/session/prompts.h"
#include "engine/run/chain.h"
#include "ui/model/scene.h"

namespace ks::app {

// Measures the tracks under review, and makes the view of the selected point's match and the M-mode strip.
class ReviewJob {
 public:
  // Tells one set of tracks from another.
  struct Subject {
    int edition = -1;
    bool reference = false;

    bool operator==(const Subject&) const = default;
  };

  ReviewJob(UiQueue& queue, Prompts& prompts, int threads)
      : prompts_(prompts), threads_(threads), measuring_(queue), matching_(queue), slicing_(queue) {}

  const ui::ReviewState& state() const { return state_; }

  // Hands `clip` over to the job. No other code may read from it afterwards.
  void set_clip(std::shared_ptr<FrameSource> clip);
  // The views index the tracks under review, so they must not outlive them.
  void forget();
  // Brings the measurements and the match view up to date. `tracks` is null until tracking is complete.
  // `recipes` are those that made the tracks, or would have.
  void sync(Subject subject, const Tracks* tracks, const ui::Controls& controls,
            const engine::Recipes& recipes);

 private:
  struct Worker : WorkerContext {
    using WorkerContext::WorkerContext;
    std::mutex reading;  // two jobs read the clip
  };

  void slice(const ViewSettings& view);
  void measure(const MeasureSettings& settings);
  void match(const ui::Controls& controls, const engine::Recipes& recipes);

  Prompts& prompts_;
  ui::ReviewState state_;
  std::shared_ptr<Worker> worker_;
  Subject subject_;
  std::shared_ptr<const Tracks> tracks_;  // null until tracking is complete
  std::optional<MeasureSettings> measured_with_;
  std::optional<TrackPlace> matched_;
  std::optional<Line> sliced_;
  int threads_;
  Job measuring_;
  Job matching_;
  Job slicing_;
};

}  // namespace ks::app
