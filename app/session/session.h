#pragma once

#include "app/session/display.h"
#include "app/session/history.h"
#include "app/session/jobs/comparison_job.h"
#include "app/session/jobs/export_job.h"
#include "app/session/jobs/gpu_watch.h"
#include "app/session/jobs/previewer.h"
#include "app/session/jobs/review_job.h"
#include "app/session/jobs/sweep_job.h"
#include "app/session/jobs/tracking_job.h"
#include "app/session/keeper.h"
#include "app/session/opening.h"
#include "app/session/playback.h"

namespace ks::app {

// What the command line asks for.
struct StartupRequest {
  OpenedFiles files{};
  std::function<void(ui::Controls&)> override_controls{};  // those that the files have set
  bool cuda_has_started = false;  // as it has if a CUDA variant was named, which is never stood in for
};

// The state of the window, and the work that keeps it current. All methods are for one thread, and return at
// once.
class Session {
 public:
  // `wake` is called from other threads when `update` has something to do.
  Session(Display& display, int threads, std::function<void()> wake, UserFolders folders = {});

  const ui::Scene& scene() const { return scene_; }
  // An export that has begun is finished first. If it fails, or the user goes on working, the window stays.
  bool quit_requested() const { return quit_ && !scene_.exporting; }

  void start(StartupRequest startup);
  // For a file that is too slow to open before the window does.
  void start_later(const std::filesystem::path& file,
                   std::function<StartupRequest(const std::stop_token&)> prepare);
  void adopt(OpenedFiles files);
  void apply(const ui::Action& action);
  // Takes in results, and moves a playing clip on. Returns whether the scene changed.
  bool update();
  std::optional<double> seconds_until_update() const;
  // Waits that long at most for a preview that has been asked for, and returns whether there is news.
  bool await_preview(std::chrono::microseconds patience);
  // Whether what is shown is final, with CUDA started. While a clip plays, tracks may still be on their way.
  bool settled() const;

 private:
  // session_actions.cpp
  void handle(const ui::SetControls& action);
  void handle(ui::Edit action);
  void handle(Compare action);
  void handle(const ui::Export& action);
  void handle(ui::Request action);
  void handle(ui::Answer action);
  void handle(const ui::SaveWorkspace& action);
  // Asks the user first if it would.
  void unless_it_loses_work(bool loses_work, std::string_view doing, std::function<void()> go_on);
  void set_quitting(bool quitting);
  void offer_recovery();
  void reporting_errors(const std::function<void()>& work);

  // session_opening.cpp
  void handle(const ui::OpenFiles& action);
  void handle(const ui::OpenSample& action);
  void handle(const ui::StepThroughFolder& action);
  void handle(const ui::StartLesson& action);
  void handle(const ui::GoToStep& action);
  // `then` runs once the files are in.
  void open(const FilesToOpen& files, std::function<void()> then = nullptr);
  void open_in_background(std::function<void(const std::stop_token&)> read, std::function<void()> use);
  void ask_for_input(const FilesToOpen& files, std::function<void()> then);

  // session_intake.cpp
  void take_in(OpenedFiles files);
  void take_source(const FilesToOpen& files, std::shared_ptr<FrameSource> source, ui::PlaceInFolder place);
  void sync_reading();
  void note_origin(const FilesToOpen& files);
  void take_points(const io::StartPoints& points, const std::filesystem::path& path);
  void take_reference(std::shared_ptr<const ReferenceFile> reference);

  // session.cpp
  const Variant& choose_variant();
  void sync_controls(bool again = false);
  void request_work(bool again);
  void request_preview(const Preview& preview, bool again);
  void show(const Snapshot& snapshot);

  Display& display_;
  ui::Scene scene_;
  History history_;
  std::shared_ptr<FrameSource> whole_source_;
  std::shared_ptr<FrameSource> source_;  // with the levels and the crop
  std::map<std::filesystem::path, std::shared_ptr<const ReferenceFile>>
      reference_files_;  // also those to undo to
  FilesToOpen pending_;
  std::function<void()> after_answer_;
  std::function<void(const std::filesystem::path&)> with_input_;
  std::string chain_problem_;  // why the stages cannot follow each other
  std::optional<PreviewRequest> requested_;
  std::optional<Snapshot> arrived_;
  bool quit_ = false;
  Playback playback_;

  // The workers come last, so that they end before what they use.
  UiQueue queue_;
  Keeper keeper_;
  GpuWatch gpu_watch_;
  Job opening_;
  TrackingJob tracking_;
  ReviewJob review_;
  SweepJob sweep_;
  ComparisonJob comparison_;
  ExportJob export_;
  Previewer previewer_;
};

}  // namespace ks::app
