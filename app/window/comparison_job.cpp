#include "app/window/comparison_job.h"

#include <utility>

#include "app/bench/ladder.h"
#include "app/engine/variants.h"

namespace ks::app {
namespace {

Parameters without_resizing(Parameters parameters) {
  for (const Field& field : parameters.operation().fields) {
    if (std::holds_alternative<Size>(parameters.get(field))) parameters.set(field, Size{});
  }
  return parameters;
}

}  // namespace

void ComparisonJob::start(std::shared_ptr<FrameSource> source, std::string origin, bool sweep_sizes) {
  ui::Comparison& comparison = scene_.comparison;
  comparison = {.report = std::nullopt, .origin = std::move(origin), .running = true};
  job_.start(
      [&comparison, source = std::move(source), controls = scene_.controls,
       points = scene_.tracking.tracks.start, threads = threads_,
       sweep_sizes](const Job::Progress& progress) {
        const Parameters parameters = sweep_sizes ? without_resizing(controls.current()) : controls.current();
        const Workload own =
            workload_from(*source, controls.frame, parameters, controls.convert_to_grey, points);
        for (const Size size : sweep_sizes ? app::sweep_sizes() : std::vector{source->info().size}) {
          if (progress.stop.stop_requested()) return;
          if (sweep_sizes && !why_unfit(own.parameters, {.size = size, .format = "", .warnings = {}}).empty())
            continue;
          Runner runner(threads);
          runner.stop_on(progress.stop);
          const Workload workload =
              sweep_sizes ? tiled_workload(own.frames.front(), size, own.parameters, own.convert_to_grey)
                          : own;
          run_ladder(runner, workload, runnable_variants(own.parameters), {.milliseconds = 60, .cold = false},
                     [&, hardware = this_hardware(runner.threads())](const BenchmarkRow& row) {
                       return progress.post([&comparison, hardware, row] {
                         if (!comparison.report) comparison.report = {.hardware = hardware};
                         comparison.report->rows.push_back(row);
                         comparison.report->rows.back().disturbed =
                             std::exchange(comparison.disturbed, false);
                       });
                     });
        }
      },
      [this](const std::string& failure) {
        scene_.comparison.running = false;
        if (!failure.empty()) scene_.notice = {"The variants cannot be compared: " + failure};
      });
}

void ComparisonJob::stop() {
  job_.cancel();
  scene_.comparison.running = false;
}

void ComparisonJob::show_saved(BenchmarkReport report, std::string origin) {
  job_.cancel();
  scene_.comparison = {.report = std::move(report),
                       .origin = std::move(origin),
                       .is_saved = true,
                       .saved_opened = scene_.comparison.saved_opened + 1};
}

}  // namespace ks::app
