#include "app/session/jobs/preview_job.h"

#include <utility>

#include "core/base/error.h"

namespace ks::app {
namespace {

std::string describe_earlier(const engine::Recipes& recipes) {
  Chain earlier;
  for (const engine::Recipe& recipe : std::span(recipes).first(recipes.size() - 1))
    earlier.push_back({recipe.parameters});
  return describe(earlier);
}

}  // namespace

PreviewJob::PreviewJob(UiQueue& queue, Prompts& prompts, Display& display, int threads, OnRun on_run)
    : prompts_(prompts),
      display_(display),
      on_run_(std::move(on_run)),
      previewer_(
          threads,
          [this, &queue](Snapshot snapshot) {
            queue.post([this, snapshot = std::move(snapshot)] { arrived_ = snapshot; });
          },
          [this, &queue](LaterTimes times) {
            queue.post([this, times = std::move(times)] { later_times_.push_back(times); });
          }) {}

void PreviewJob::request(const Preview& preview, std::optional<int> next_frame, bool again) {
  const bool had_problem = !std::exchange(chain_problem_, {}).empty();
  submit(preview, next_frame, again || had_problem);
}

void PreviewJob::request_input_only(const Preview& preview, std::optional<int> next_frame,
                                    std::string problem) {
  chain_problem_ = std::move(problem);
  submit(preview, next_frame, false);
  if (shown_) shown_->problem = chain_problem_;
}

void PreviewJob::submit(const Preview& preview, std::optional<int> next_frame, bool again) {
  if (requested_ && preview == static_cast<const Preview&>(*requested_) && !again) return;
  requested_ = {preview, next_frame, requested_ ? requested_->number + 1 : 0};
  state_.computing = true;
  state_.stopped = false;
  previewer_.request(*requested_);
}

void PreviewJob::stop() {
  if (!state_.computing) return;
  previewer_.cancel();
  state_.computing = false;
  state_.stopped = true;
  state_.progress.reset();
}

std::optional<bool> PreviewJob::show_newest(const std::shared_ptr<FrameSource>& source) {
  report_later_times();
  const std::optional<bool> shown = show_arrived(source);
  report_later_times();  // those that came together with their snapshot
  later_times_.clear();
  return shown;
}

std::optional<bool> PreviewJob::show_arrived(const std::shared_ptr<FrameSource>& source) {
  const std::optional<Snapshot> snapshot = std::exchange(arrived_, std::nullopt);
  if (!snapshot || snapshot->request.source != source) return std::nullopt;
  if (snapshot->progress && state_.stopped) return std::nullopt;
  state_.progress = snapshot->progress;
  if (requested_ && snapshot->request.number == requested_->number && !snapshot->progress)
    state_.computing = state_.stopped = false;
  std::optional<double> display_time;
  try {
    display_time = show(*snapshot);
  } catch (const std::exception& error) {
    clear();
    prompts_.tell({message_of(error)});
  }
  if (snapshot->out_of_gpu_memory) prompts_.tell({.text = snapshot->problem, .offers_cpu = true});
  if (display_time && snapshot->problem.empty() && !snapshot->progress) {
    ShownRun run{snapshot->request, snapshot->input.shape().size(), snapshot->timing};
    run.timing.display = *display_time;
    if (!snapshot->is_timed_later) report(run, run.timing);
    if (snapshot->times_follow) untimed_ = run;
  }
  return display_time.has_value();
}

void PreviewJob::report(const ShownRun& run, const Timing& timing) const {
  on_run_(run.request.recipes.back(), run.size, run.request.frame, timing);
}

// Leaves the times of other requests, whose snapshots may have arrived with them.
void PreviewJob::report_later_times() {
  std::vector<LaterTimes> others;
  for (LaterTimes& times : later_times_) {
    if (!untimed_ || times.number != untimed_->request.number) {
      others.push_back(std::move(times));
      continue;
    }
    for (Timing& timing : times.runs) {
      if (!times.are_repeats) timing.display = untimed_->timing.display;
      report(*untimed_, timing);
    }
    if (times.are_repeats) untimed_.reset();
  }
  later_times_ = std::move(others);
}

// Returns the milliseconds that the display took.
double PreviewJob::show(const Snapshot& snapshot) {
  if (!snapshot.input) throw Error(snapshot.problem);
  const PreviewRequest& request = snapshot.request;
  const Size size = snapshot.input.shape().size();
  const Layer output =
      snapshot.problem.empty() ? layer_of(snapshot.result, size, request.wanted.glyphs_from_blocks) : Layer{};
  ui::Shown shown{.parameters = request.recipes.back().parameters,
                  .variant = request.recipes.back().variant,
                  .frame = request.frame,
                  .input = snapshot.input.shape(),
                  .earlier_stages = describe_earlier(request.recipes),
                  .problem = chain_problem_.empty() ? snapshot.problem : chain_problem_,
                  .kind = output.kind,
                  .normalised = output.normalised,
                  .schedule = snapshot.schedule,
                  .analysis = snapshot.analysis};
  if (request.recipes.size() == 1 && snapshot.original && snapshot.original.shape().size() == size)
    shown.original = snapshot.original;
  const Display::Outcome outcome = display_.show(snapshot.input, output.values);
  if (shown.problem.empty()) shown.problem = outcome.why_no_output;
  shown_ = std::move(shown);
  state_.interop = outcome.interop;
  state_.why_no_interop = outcome.why_no_interop;
  return outcome.milliseconds;
}

}  // namespace ks::app
