#pragma once

#include "app/session/jobs/job.h"
#include "app/session/jobs/worker_context.h"
#include "app/session/prompts.h"
#include "app/session/reference.h"
#include "engine/run/tracking.h"
#include "ui/model/scene.h"

namespace ks::app {

// Tracks the document's points frame by frame, and then makes the reference's tracks.
class TrackingJob {
 public:
  using OnFrame = std::function<void(const engine::Recipe&, int frame, const Timing&)>;

  TrackingJob(UiQueue& queue, Prompts& prompts, int threads, OnFrame on_frame)
      : prompts_(prompts), on_frame_(std::move(on_frame)), threads_(threads), job_(queue) {}

  const ui::TrackingState& state() const { return state_; }

  // Hands `clip` over to the job. No other code may read from it afterwards.
  void set_clip(std::shared_ptr<FrameSource> clip);
  void forget();
  // Restarts tracking, unless the job already has, or is making, the tracks for this task and reference.
  void sync(const engine::TrackingTask& task, const ResolvedReference& reference);
  // A number that rises whenever the tracks become complete or stop being complete.
  int edition() const { return edition_; }

 private:
  // What the job's thread keeps for one clip.
  struct Worker : WorkerContext {
    using WorkerContext::WorkerContext;
    engine::ClipTracker own{};
    engine::ClipTracker reference{};
  };

  void show_until_tracked(const engine::TrackingTask& task);
  void track(Worker& worker, const engine::TrackingTask& task, const ResolvedReference& reference,
             const Job::Progress& progress);

  Prompts& prompts_;
  ui::TrackingState state_;
  OnFrame on_frame_;
  std::shared_ptr<Worker> worker_;
  std::optional<engine::TrackingTask> synced_;
  ResolvedReference reference_;
  int edition_ = 0;
  int threads_;
  Job job_;
};

}  // namespace ks::app
