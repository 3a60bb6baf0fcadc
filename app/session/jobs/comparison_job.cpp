#include "app/session/jobs/comparison_job.h"

#include <utility>

#include "engine/bench/block_sweep.h"
#include "engine/bench/ladder.h"
#include "engine/run/variants.h"

namespace ks::app {
namespace {

Parameters without_resizing(Parameters parameters) {
  for (const Field& field : parameters.operation().fields) {
    if (field.holds<Size>() && accepts(field, Size{})) parameters.set(field, Size{});
  }
  return parameters;
}

engine::Workload workload_after_chain(const ComparisonJob::Subject& subject, int threads) {
  const auto& [source, frame, recipes, points] = subject;
  const engine::Recipe& last = recipes.back();
  engine::Workload workload =
      engine::workload_from(*source, frame, last.parameters, last.convert_to_grey, points);
  if (recipes.size() == 1) return workload;
  engine::Runner runner(threads);
  const engine::Recipes earlier(recipes.begin(), recipes.end() - 1);
  int next = last.parameters.operation().tracks_points ? 0 : frame;
  for (Buffer& picture : workload.frames)
    picture = runner.on_host(engine::compute_frame(runner, earlier, *source, next++).result.outputs.front());
  return workload;
}

}  // namespace

void ComparisonJob::start(Subject subject, std::string origin, bool sweep_sizes) {
  stop();
  comparison_ = {.report = std::nullopt, .origin = std::move(origin), .running = true};
  job_.start(
      [&comparison = comparison_, subject = std::move(subject), threads = threads_,
       sweep_sizes](const Job::Progress& progress) {
        subject.source->stop_on(progress.stop);
        engine::Workload own = workload_after_chain(subject, threads);
        if (sweep_sizes) own.parameters = without_resizing(own.parameters);
        for (const Size size :
             sweep_sizes ? engine::sweep_sizes() : std::vector{subject.source->info().size}) {
          if (progress.stop.stop_requested()) return;
          if (sweep_sizes &&
              !engine::why_unfit(own.parameters, {.size = size, .format = "", .warnings = {}}).empty())
            continue;
          engine::Runner runner(threads);
          runner.stop_on(progress.stop);
          const engine::Workload workload =
              sweep_sizes
                  ? engine::tiled_workload(own.frames.front(), size, own.parameters, own.convert_to_grey)
                  : own;
          engine::run_ladder(
              runner, workload, engine::runnable_variants(own.parameters),
              {.milliseconds = 60, .cold = false},
              [&, hardware = engine::this_hardware(runner.threads())](const BenchmarkRow& row) {
                return progress.post([&comparison, hardware, row] {
                  if (!comparison.report) comparison.report = {.hardware = hardware};
                  comparison.report->rows.push_back(row);
                  comparison.report->rows.back().disturbed = std::exchange(comparison.disturbed, false);
                });
              });
        }
      },
      [this](const std::string& failure) {
        comparison_.running = false;
        if (!failure.empty()) prompts_.tell({"The variants cannot be compared: " + failure});
      });
}

void ComparisonJob::sweep_blocks(Subject subject) {
  stop();
  swept_ = subject.recipes.back();
  swept_->cuda_block = {};
  block_sweep_ = {.trials = {}, .running = true};
  job_.start(
      [&sweep = block_sweep_, subject = std::move(subject),
       threads = threads_](const Job::Progress& progress) {
        engine::Runner runner(threads);
        runner.stop_on(progress.stop);
        subject.source->stop_on(progress.stop);
        engine::sweep_blocks(runner, workload_after_chain(subject, threads), subject.recipes.back().variant,
                             [&](const BlockTrial& trial) {
                               return progress.post([&sweep, trial] { sweep.trials.push_back(trial); });
                             });
      },
      [this](const std::string& failure) {
        block_sweep_.running = false;
        if (!failure.empty()) prompts_.tell({"The shapes of blocks cannot be compared: " + failure});
      });
}

void ComparisonJob::sync(engine::Recipe recipe) {
  recipe.cuda_block = {};
  if (swept_ && swept_ != recipe) forget_blocks();
}

void ComparisonJob::forget_blocks() {
  if (block_sweep_.running) stop();
  swept_.reset();
  block_sweep_ = {};
}

void ComparisonJob::stop() {
  job_.cancel();
  comparison_.running = block_sweep_.running = false;
}

void ComparisonJob::show_saved(BenchmarkReport report, std::string origin) {
  stop();
  comparison_ = {.report = std::move(report), .origin = std::move(origin), .is_saved = true};
}

}  // namespace ks::app
