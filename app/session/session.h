#pragma once

#include <chrono>
#include <functional>

#include "app/session/clipboard.h"
#include "app/session/jobs/comparison_job.h"
#include "app/session/jobs/evaluation_job.h"
#include "app/session/jobs/export_job.h"
#include "app/session/jobs/gpu_watch.h"
#include "app/session/jobs/input_job.h"
#include "app/session/jobs/kernel_job.h"
#include "app/session/jobs/preview_job.h"
#include "app/session/jobs/reference_watch.h"
#include "app/session/jobs/review_job.h"
#include "app/session/jobs/run_log.h"
#include "app/session/jobs/sweep_job.h"
#include "app/session/jobs/thumbnail_job.h"
#include "app/session/jobs/tracking_job.h"
#include "app/session/jobs/training_job.h"
#include "app/session/kernel_drafts.h"
#include "app/session/lesson_player.h"
#include "app/session/live_view.h"
#include "app/session/playback.h"
#include "app/session/preferences_store.h"

namespace ks::app {

// What the command line asks for.
struct StartupRequest {
  OpenedFiles files{};
  std::function<void(ui::Controls&)> override_controls{};  // those that the files have set
  bool cuda_has_started = false;  // true if a CUDA variant was named, so that no CPU variant stands in for it
  std::optional<std::string> camera{};  // to turn on
};

// The state of the window, and the work that keeps it current. Each member below owns one part of the scene,
// and the session passes the user's actions and their results between them. All methods are for one thread,
// and return at once.
class Session {
 public:
  // `wake` is called from other threads when `update` has something to do.
  Session(Display& display, int threads, std::function<void()> wake, const UserFolders& folders = {});

  const ui::Scene& scene() const { return scene_; }
  // An export or a capture that has begun is finished first. If it fails, or the user goes on working, the
  // window stays.
  bool quit_requested() const {
    return quit_ && !scene_.exporting && !live_.is_saving() && !clipboard_.is_copying();
  }

  void start(const StartupRequest& startup);
  // For a file that is too slow to open before the window does.
  void start_later(const std::filesystem::path& file,
                   std::function<StartupRequest(const std::stop_token&)> prepare);
  void adopt(const OpenedFiles& files);
  void apply(const ui::Action& action);

  // Takes in results, and moves a playing clip on. Returns whether the scene changed.
  bool update();
  std::optional<double> seconds_until_update() const;
  // Waits that long at most for a preview that has been asked for, and returns whether there is news.
  bool await_preview(std::chrono::microseconds patience);
  // Whether what is shown is final, with CUDA started. While a clip plays, tracks may still be on their way.
  bool settled() const;

 private:
  // session_actions.cpp: from the user to the members
  void handle(const ui::SetControls& action);
  void handle(const ui::DefineOperation& action);
  void handle(ui::Edit action);
  void handle(const ui::OpenFiles& action);
  void handle(const ui::OpenSample& action) { opener_.open_sample(action); }
  void handle(const ui::StepThroughFolder& action) { opener_.step_through_folder(action.by); }
  void handle(const ui::OpenSeries& action) { opener_.open_series(action.index); }
  void handle(const ui::OpenFromDataSet& action) { opener_.open_from_data_set(action.path); }
  void handle(const ui::TurnOnCamera& action);
  void handle(const ui::StartLesson& action) { lessons_.open_bundled(action.index); }
  void handle(const ui::GoToStep& action) { lessons_.go_to(action.step); }
  void handle(const ui::EditLesson& action) { lessons_.edit(action); }
  void handle(const ui::SaveLesson& action);
  void handle(const ui::SaveFigure& action);
  void handle(const ui::ShowThumbnails& action) { thumbnails_.show(action.wanted); }
  void handle(const ui::CopyKernel& action);
  void handle(const ui::OpenExercise& action);
  void handle(const ui::SaveKernel& action);
  void handle(const ui::SaveWorkspace& action);
  void handle(ui::Answer action) { prompts_.answer(action); }
  void handle(Compare action);
  void handle(const ui::Export& action);
  void handle(ui::Request action);
  void save_workspace(const std::filesystem::path& path);
  void set_quitting(bool quitting);
  void offer_recovery();
  void take_in(const OpenedFiles& files);
  void begin_step(const LessonStep& step);
  LessonStep shown_step() const;
  void ask_to_quit();

  // session.cpp: from the controls to the jobs, and back
  void sync(bool again = false);
  void sync_source();
  VariantRef choose_variant();
  void request_work(bool again);
  void show_only_input(const std::string& problem);
  int frame_to_show() const;
  std::optional<int> frame_to_preload() const;
  void log_run(const engine::Recipe& recipe, Size size, int frame, Timing timing);
  void log_preview(const engine::Recipe& recipe, Size size, int frame, Timing timing);

  // Each member may use those above it, so the workers end before what they use.
  Display& display_;
  UiQueue queue_;
  Prompts prompts_;
  Editor editor_;
  PreferencesStore preferences_;
  OpenInput input_;
  RunLog run_log_;
  Playback playback_;
  ui::VariantMenu variants_;
  std::shared_ptr<FrameSource> synced_source_;  // the one that the jobs have
  std::optional<std::size_t> workspace_hash_;   // of the workspace file, as it was last opened or saved
  bool was_live_ = false;
  bool quit_ = false;
  Autosave autosave_;
  GpuWatch gpu_watch_;
  InputJob input_job_;
  ReferenceWatch reference_watch_;
  FileOpener opener_;
  LessonPlayer lessons_;
  LiveView live_;
  Clipboard clipboard_;
  ThumbnailJob thumbnails_;
  TrainingJob training_;
  EvaluationJob evaluation_;
  TrackingJob tracking_;
  ReviewJob review_;
  SweepJob sweep_;
  KernelDrafts drafts_;
  KernelJob kernel_;
  ComparisonJob comparison_;
  ExportJob export_;
  PreviewJob preview_;
  const ui::Scene scene_;
};

}  // namespace ks::app
