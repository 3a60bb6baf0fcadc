#pragma once

#include "app/window/comparison_job.h"
#include "app/window/opening.h"
#include "app/window/playback.h"
#include "app/window/previewer.h"
#include "app/window/tracking_job.h"

namespace ks::app {

// Where a session's pictures go. The window's is in presenter.h.
class Display {
 public:
  struct Outcome {
    double milliseconds = 0;
    bool interop = false;
    std::string why_no_interop{};
    std::string why_no_output{};  // if only the input could be shown
  };

  virtual ~Display() = default;

  // Both throw Error for an input that is too large to show. `output` may be null.
  virtual void check_fits(Size picture) const = 0;
  virtual Outcome show(const Buffer& input, const Buffer& output) = 0;
};

// What the command line asks for. The controls override what the files would choose.
struct Beginning {
  OpenedFiles files{};
  ui::Controls controls{};
};

// The state of the window, and the work that keeps it current. All methods are for one thread, and return at
// once.
class Session {
 public:
  // `wake` is called from other threads when `update` has something to do.
  Session(Display& display, int threads, std::function<void()> wake);

  const ui::Scene& scene() const { return scene_; }
  bool quit_requested() const { return quit_; }

  void start(Beginning beginning);
  // For a file that is too slow to open before the window does.
  void start_later(const std::filesystem::path& file,
                   std::function<Beginning(const std::stop_token&)> prepare);
  void adopt(OpenedFiles files);
  void apply(const ui::Action& action);
  // Takes in results, and moves a playing clip on. Returns whether the scene changed.
  bool update();
  std::optional<double> seconds_until_update() const;
  // Waits that long at most for a preview that has been asked for, and returns whether there is news.
  bool await_preview(std::chrono::microseconds patience);
  // Whether what is shown is final, with CUDA started and the tracks made as far as the current frame.
  bool settled() const;

 private:
  void handle(const ui::SetControls& action);
  void handle(const ui::OpenFiles& action);
  void handle(const ui::OpenSample& action);
  void handle(const ui::PlaceRings& action);
  void handle(ui::Compare action);
  void handle(const ui::ExportTimings& action);
  void handle(ui::DismissNotice action);
  void handle(ui::Quit action);

  void open(const FilesToOpen& files, const Operation* instead_of_tracking = nullptr);
  void open_in_background(std::function<void(const std::stop_token&)> read, std::function<void()> use);
  void take_in(OpenedFiles files);
  void note_cuda_started();
  void watch_gpu_memory();
  Recipe choose_recipe();
  void request_work(bool again = false);
  void show(const Snapshot& snapshot);
  void record(const Recipe& recipe, Size size, int frame, Timing timing);
  void record_display(const Snapshot& snapshot, double milliseconds);

  Display& display_;
  ui::Scene scene_;
  std::shared_ptr<FrameSource> source_;
  FilesToOpen pending_;
  std::optional<PreviewRequest> requested_;
  std::optional<Snapshot> arrived_;
  bool glyphs_from_blocks_ = false;  // as last requested
  bool cuda_started_ = false;
  bool quit_ = false;
  Playback playback_;
  Playback::Clock::time_point gpu_memory_seen_;

  // The workers come last, so that they end before what they use.
  Mailbox mailbox_;
  Job gpu_watch_;
  Job opening_;
  TrackingJob tracking_;
  ComparisonJob comparison_;
  Previewer previewer_;
};

}  // namespace ks::app
