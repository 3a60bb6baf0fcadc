#pragma once

#include "app/session/display.h"
#include "app/session/jobs/job.h"
#include "app/session/jobs/previewer.h"
#include "app/session/prompts.h"

namespace ks::app {

// Computes the current frame's result in the background, and puts each result on the display.
class PreviewJob {
 public:
  using OnRun = std::function<void(const engine::Recipe&, Size, int frame, Timing)>;

  // `on_run` gets the times of each result that was shown, and of its repeats.
  PreviewJob(UiQueue& queue, Prompts& prompts, Display& display, int threads, OnRun on_run);

  const std::optional<ui::Shown>& shown() const { return shown_; }
  const ui::PreviewState& state() const { return state_; }
  // The recipes of the last request; null if there was none, or if the chain cannot run.
  const engine::Recipes* recipes() const {
    return requested_ && chain_problem_.empty() ? &requested_->recipes : nullptr;
  }

  // Asks for a preview. Unless `again`, nothing happens if the same preview is shown or being computed.
  void request(const Preview& preview, std::optional<int> next_frame, bool again);
  // Asks for a preview when the chain cannot run. Only the input is shown, beside `problem`.
  void request_input_only(const Preview& preview, std::optional<int> next_frame, std::string problem);
  // Leaves an unfinished result as it is, until something else is asked for.
  void stop();
  // Forgets the shown result, so that it is not mistaken for the result of another input.
  void clear() { shown_.reset(); }
  // Displays the newest snapshot of that source. If one had arrived, returns whether it could be displayed.
  std::optional<bool> show_newest(const std::shared_ptr<FrameSource>& source);
  void allow_repeats(bool allowed) { previewer_.allow_repeats(allowed); }
  bool awaits_times() const { return untimed_.has_value(); }

 private:
  struct ShownRun {
    PreviewRequest request;
    Size size;
    Timing timing;
  };

  void submit(const Preview& preview, std::optional<int> next_frame, bool again);
  std::optional<bool> show_arrived(const std::shared_ptr<FrameSource>& source);
  double show(const Snapshot& snapshot);
  void report(const ShownRun& run, const Timing& timing) const;
  void report_later_times();

  Prompts& prompts_;
  Display& display_;
  std::optional<ui::Shown> shown_;
  ui::PreviewState state_;
  std::string chain_problem_;  // why the stages cannot follow each other
  std::optional<PreviewRequest> requested_;
  std::optional<Snapshot> arrived_;
  std::optional<ShownRun> untimed_;  // more of its times are to come
  std::vector<LaterTimes> later_times_;
  OnRun on_run_;
  Previewer previewer_;
};

}  // namespace ks::app
