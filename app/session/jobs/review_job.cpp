#include "app/session/jobs/review_job.h"

#include <utility>

namespace ks::app {

void ReviewJob::sync(int edition, const engine::Recipes& recipes) {
  ui::TrackingState& state = scene_.tracking;
  const Subject subject{edition, scene_.reviews_reference()};
  if (std::exchange(subject_, subject) != subject) {
    measuring_.cancel();
    matching_.cancel();
    measured_with_.reset();
    matched_.reset();
    state.measuring = state.matching = false;
    state.measurements = {};
    state.match.reset();
    tracks_ = state.running || state.failed ? nullptr : std::make_shared<const Tracks>(scene_.reviewed());
  }
  if (!tracks_) return;
  measure();
  match(recipes);
}

void ReviewJob::measure() {
  const MeasureSettings& settings = scene_.controls.document.measuring;
  if (std::exchange(measured_with_, settings) == settings) return;
  ui::TrackingState& state = scene_.tracking;
  state.measuring = true;
  measuring_.start(
      [&state, tracks = tracks_, settings, clip = worker_->source->info()](const Job::Progress& progress) {
        progress.post(
            [&state, measured = measure_wall(*tracks, settings, clip)] { state.measurements = measured; });
      },
      [this](const std::string& failure) {
        scene_.tracking.measuring = false;
        if (!failure.empty()) scene_.notice = {"The wall cannot be measured: " + failure};
      });
}

void ReviewJob::match(const engine::Recipes& recipes) {
  ui::TrackingState& state = scene_.tracking;
  const ViewSettings& view = scene_.controls.view;
  const std::optional<PointId> point =
      view.side_panel == SidePanel::inspector ? view.selected_point : std::nullopt;
  if (!point || !contains(tracks_->start, *point)) {
    matching_.cancel();
    matched_.reset();
    state.match.reset();
    state.matching = false;
    return;
  }
  // While a clip plays, each view that has begun is worth seeing.
  const TrackPlace place{*point, scene_.controls.frame};
  if (state.matching || std::exchange(matched_, place) == place) return;
  state.matching = true;
  matching_.start(
      [this, tracks = tracks_, worker = worker_, recipes, place](const Job::Progress& progress) {
        worker->runner.stop_on(progress.stop);
        const auto grey_frame = [&](int frame) {
          return worker->runner.on_host(
              engine::compute_frame(worker->runner, recipes, *worker->source, frame).input);
        };
        progress.post(
            [this, view = match_view(recipes.back().parameters.as<TrackParameters>(), *tracks, place.point,
                                     place.frame, grey_frame)] { scene_.tracking.match = view; });
      },
      [this](const std::string& failure) {
        scene_.tracking.matching = false;
        if (!failure.empty()) scene_.notice = {"The point's match cannot be shown: " + failure};
      });
}

}  // namespace ks::app
