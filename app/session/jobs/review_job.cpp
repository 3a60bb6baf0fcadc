#include "app/session/jobs/review_job.h"

#include <utility>

namespace ks::app {

void ReviewJob::set_clip(std::shared_ptr<FrameSource> clip) {
  forget();
  worker_ = std::make_shared<Worker>(std::move(clip), threads_);
}

void ReviewJob::forget() {
  measuring_.cancel();
  matching_.cancel();
  slicing_.cancel();
  sliced_.reset();
  measured_with_.reset();
  matched_.reset();
  state_ = {};
  subject_ = {};
  tracks_.reset();
}

void ReviewJob::sync(Subject subject, const Tracks* tracks, const ui::Controls& controls,
                     const engine::Recipes& recipes) {
  if (subject_ != subject) {
    forget();
    subject_ = subject;
    if (tracks != nullptr) tracks_ = std::make_shared<const Tracks>(*tracks);
  }
  if (!tracks_) return;
  measure(controls.document.measuring);
  match(controls, recipes);
  slice(controls.view);
}

void ReviewJob::slice(const ViewSettings& view) {
  if (view.plot_tab != PlotTab::m_mode) return;
  const SourceInfo& clip = worker_->source->info();
  const Line line = view.m_mode_line.value_or(line_across(tracks_->start, clip.size));
  if (std::exchange(sliced_, line) == line) return;
  state_.slicing = true;
  slicing_.start(
      [this, tracks = tracks_, worker = worker_, line, frames = clip.frames](const Job::Progress& progress) {
        BufferPool pool;
        const auto picture_of = [&](int frame) {
          throw_if_stopped(progress.stop);
          const std::scoped_lock lock(worker->reading);
          return worker->source->read(frame, Colour::grey_preferred, pool);
        };
        progress.post([this, made = m_mode(line, *tracks, frames, picture_of)] { state_.m_mode = made; });
      },
      [this](const std::string& failure) {
        state_.slicing = false;
        if (!failure.empty()) prompts_.tell({"The M-mode strip cannot be made: " + failure});
      });
}

void ReviewJob::measure(const MeasureSettings& settings) {
  if (std::exchange(measured_with_, settings) == settings) return;
  state_.measuring = true;
  measuring_.start(
      [this, tracks = tracks_, settings, clip = worker_->source->info()](const Job::Progress& progress) {
        progress.post(
            [this, measured = measure_wall(*tracks, settings, clip)] { state_.measurements = measured; });
      },
      [this](const std::string& failure) {
        state_.measuring = false;
        if (!failure.empty()) prompts_.tell({"The wall cannot be measured: " + failure});
      });
}

void ReviewJob::match(const ui::Controls& controls, const engine::Recipes& recipes) {
  const ViewSettings& view = controls.view;
  const std::optional<PointId> point =
      view.side_panel == SidePanel::inspector ? view.selected_point : std::nullopt;
  if (!point || !contains(tracks_->start, *point)) {
    matching_.cancel();
    matched_.reset();
    state_.match.reset();
    state_.matching = false;
    return;
  }
  // A view that has begun is left to finish, or none would appear while a clip plays.
  const TrackPlace place{*point, controls.frame};
  if (state_.matching || std::exchange(matched_, place) == place) return;
  state_.matching = true;
  matching_.start(
      [this, tracks = tracks_, worker = worker_, recipes, place](const Job::Progress& progress) {
        worker->runner.stop_on(progress.stop);
        const auto grey_frame = [&](int frame) {
          const std::scoped_lock lock(worker->reading);
          return worker->runner.on_host(
              engine::compute_frame(worker->runner, recipes, *worker->source, frame).input);
        };
        progress.post(
            [this, match = match_view(recipes.back().parameters.as<TrackParameters>(), *tracks, place.point,
                                      place.frame, grey_frame)] { state_.match = match; });
      },
      [this](const std::string& failure) {
        state_.matching = false;
        if (!failure.empty()) prompts_.tell({"The point's match cannot be shown: " + failure});
      });
}

}  // namespace ks::app
