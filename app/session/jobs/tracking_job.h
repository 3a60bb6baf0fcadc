#pragma once

#include "app/session/jobs/job.h"
#include "app/session/jobs/worker_context.h"
#include "app/session/reference.h"
#include "engine/run/tracking.h"
#include "ui/model/scene.h"

namespace ks::app {

// Keeps the scene's tracks those of the document, filling them frame by frame, and then the reference's.
class TrackingJob {
 public:
  using OnFrame = std::function<void(const engine::Recipe&, int frame, const Timing&)>;

  TrackingJob(ui::Scene& scene, UiQueue& queue, int threads, OnFrame on_frame)
      : scene_(scene), on_frame_(std::move(on_frame)), threads_(threads), job_(queue) {}

  // `clip` becomes the job's own.
  void set_clip(std::shared_ptr<FrameSource> clip);
  // Starts again, unless these are the tracks that it has or is making.
  void sync(const engine::TrackingTask& task, const ResolvedReference& reference);
  // Counts up whenever the tracks become whole or stop being so.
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

  ui::Scene& scene_;
  OnFrame on_frame_;
  std::shared_ptr<Worker> worker_;
  std::optional<engine::TrackingTask> synced_;
  ResolvedReference reference_;
  int edition_ = 0;
  int threads_;
  Job job_;
};

}  // namespace ks::app
