#pragma once

#include "app/session/jobs/job.h"
#include "app/session/jobs/worker_context.h"
#include "app/session/reference.h"
#include "engine/run/tracking.h"
#include "ui/model/scene.h"

namespace ks::app {

// Keeps the scene's tracks those of the document, filling them frame by frame, and then the rival's.
class TrackingJob {
 public:
  using OnFrame = std::function<void(const Recipe&, int frame, const Timing&)>;

  TrackingJob(ui::Scene& scene, Mailbox& mailbox, int threads, OnFrame on_frame)
      : scene_(scene), on_frame_(std::move(on_frame)), threads_(threads), job_(mailbox) {}

  // `clip` becomes the job's own.
  void set_clip(std::shared_ptr<FrameSource> clip);
  // Starts again, unless these are the tracks that it has or is making.
  void follow(const TrackingTask& task, const ReadyRival& rival);
  // Counts up whenever the tracks become whole or stop being so.
  int edition() const { return edition_; }

 private:
  // What the job's thread keeps for one clip.
  struct Worker : Workbench {
    using Workbench::Workbench;
    ClipTracker own{};
    ClipTracker rival{};
  };

  void show_until_tracked(const TrackingTask& task);
  void track(Worker& worker, const TrackingTask& task, const ReadyRival& rival,
             const Job::Progress& progress);

  ui::Scene& scene_;
  OnFrame on_frame_;
  std::shared_ptr<Worker> worker_;
  std::optional<TrackingTask> followed_;
  ReadyRival rival_;
  int edition_ = 0;
  int threads_;
  Job job_;
};

}  // namespace ks::app
