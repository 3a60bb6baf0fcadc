#include "app/session/jobs/kernel_job.h"

#include <utility>

#include "engine/kernels/agreement.h"
#include "engine/kernels/gpu_times.h"
#include "engine/kernels/grader.h"
#include "engine/run/chain.h"
#include "io/source/open_source.h"
#include "io/workspace/exercise_file.h"
#include "workbench/run/gpu_run.h"
#include "workbench/run/operation.h"

namespace ks::app {
namespace {

// The picture that the chain's last stage gets.
Buffer input_of_last(WorkerContext& worker, int frame, const Chain& chain, bool grey) {
  const engine::Recipes recipes =
      engine::recipes_for(chain, chain.back().parameters.operation().oracle_variant(), grey);
  Buffer picture = worker.runner.load(*worker.source, frame, recipes.front().colour(), Memory::host).pixels;
  if (recipes.size() > 1)
    picture = engine::compute_chain(worker.runner, std::span(recipes).first(recipes.size() - 1), picture)
                  .result.outputs.front();
  return worker.runner.prepare(recipes.back(), picture);
}

std::optional<Region> pixels_of_block(const workbench::Report& report, workbench::ThreadId thread) {
  std::uint64_t first = 1 + thread.block * report.passes[thread.pass].block.count();
  for (int pass = 0; pass < thread.pass; ++pass) first += report.passes[pass].threads();
  const View<const std::uint32_t> writers = report.writers.view<const std::uint32_t>();
  std::optional<Region> region;
  for (int y = 0; y < writers.height; ++y) {
    for (int x = 0; x < writers.width; ++x) {
      if (writers(x, y) - first >= report.passes[thread.pass].block.count()) continue;
      const Point pixel{1.0 * x, 1.0 * y};
      region = region ? Region{{std::min(region->from.x, pixel.x), region->from.y},
                               {std::max(region->to.x, pixel.x), pixel.y}}
                      : Region{pixel, pixel};
    }
  }
  return region;
}

std::optional<workbench::ThreadId> followed_thread(const ui::Controls& controls,
                                                   const workbench::Report& report) {
  if (const std::optional<Point>& pixel = controls.view.pinned_pixel)
    return report.writer_of(static_cast<int>(pixel->x), static_cast<int>(pixel->y));
  const std::optional<workbench::ThreadId>& thread = controls.followed_thread;
  const bool exists = thread && !report.stopped && thread->pass < std::ssize(report.passes) &&
                      thread->block < report.passes[thread->pass].grid.count() &&
                      thread->thread < report.passes[thread->pass].block.count();
  return exists ? thread : std::nullopt;
}

}  // namespace

void KernelJob::sync(const ui::Controls& controls, const Registry& operations, bool may_start) {
  const bool has_kernel = std::ranges::any_of(controls.document.chain, [](const Stage& stage) {
    return stage.parameters.operation().kernel_file != nullptr;
  });
  if (has_kernel && !std::exchange(has_looked_for_gpu_, true))
    finding_gpu_.start([](const Job::Progress&) { workbench::why_no_gpu(); },
                       [this](const std::string&) { state_.why_no_gpu = workbench::why_no_gpu(); });
  Task task;
  if (controls.edits_kernel() && worker_) {
    task = {worker_, controls.frame, enabled_stages(controls.document.chain, controls.edited_stage),
            controls.document.convert_to_grey};
    if (!controls.document.chain[controls.edited_stage].enabled) task.chain.push_back({controls.current()});
  }
  if (task != task_) {
    stop();
    const auto name_in = [](const Task& of) {
      return of.chain.empty() ? "" : of.chain.back().parameters.operation().name;
    };
    if (name_in(task) != name_in(task_) || task.worker != task_.worker) state_.check = {};
    task_ = std::move(task);
    has_started_ = false;
    state_.checking = !task_.chain.empty();
    state_.gpu_times.reset();
    state_.gpu_problem.clear();
    checked_.reset();
  }
  const KernelFile* file =
      controls.edits_kernel() ? &controls.document.kernel_file(controls.current().operation()) : nullptr;
  sync_exercise(file != nullptr ? file->exercise : std::filesystem::path(), operations);
  if (file == nullptr) return;
  if (file->text != graded_text_) state_.verdict.reset();
  state_.is_foreign = !trusted_.contains(controls.current().operation().name);
  if (state_.checking && may_start && !std::exchange(has_started_, true))
    checking_.start([this, task = task_](const Job::Progress& progress) { check(task, progress); },
                    [this](const std::string&) { state_.checking = false; });
  const bool is_sound = checked_ && !state_.checking && !state_.check.report->has(workbench::Severity::error);
  if (is_sound && !state_.is_foreign && state_.why_no_gpu == "" && !state_.timing && !state_.gpu_times &&
      state_.gpu_problem.empty())
    run_on_gpu();
  sync_trace(controls);
}

void KernelJob::stop() {
  for (Job* job : {&checking_, &tracing_, &timing_}) job->cancel();
  if (state_.timing) state_.gpu_problem = "It was stopped.";
  state_.checking = state_.tracing = state_.timing = false;
  traced_.reset();
}

// The findings at the picture's own size are shown before the awkward size is tried.
void KernelJob::check(const Task& task, const Job::Progress& progress) {
  const Parameters& parameters = task.chain.back().parameters;
  ui::KernelCheck found{parameters.operation().kernel_file};
  try {
    task.worker->runner.stop_on(progress.stop);
    const workbench::KernelRun run =
        workbench::run_of(parameters, input_of_last(*task.worker, task.frame, task.chain, task.grey),
                          task.worker->runner.threads(), progress.stop);
    found.guessed_launch = run.kernel->directives().guessed_launch;
    found.diagnostics = run.kernel->build(workbench::BuildKind::optimised, progress.stop).warnings;
    workbench::Examination examination = workbench::examine(run);
    found.report = std::make_shared<const workbench::Report>(examination.report);
    if (const std::optional<workbench::Comparison>& comparison = examination.plan.comparison;
        comparison && examination.output) {
      found.compare_line = comparison->line;
      found.twin = engine::twin_of(*comparison);
      found.agreement = engine::compare_with_twin(run, examination.plan, examination.output);
    }
    progress.post([this, found, checked = Checked{run, examination.output}] {
      state_.check = found;
      checked_ = checked;
    });
    add_awkward_findings(examination.report, run);
    found.report = std::make_shared<const workbench::Report>(std::move(examination.report));
  } catch (const workbench::SourceError& error) {
    found.diagnostics = error.diagnostics;
  } catch (const Cancelled&) {
    throw;
  } catch (const std::exception& error) {
    found.diagnostics = {{0, 0, message_of(error)}};
  }
  progress.post([this, found] { state_.check = found; });
}

void KernelJob::sync_trace(const ui::Controls& controls) {
  // The old warp stays on show while its successor is on the way.
  if (controls.follows_warp() && !checked_ && state_.checking) return;
  const std::shared_ptr<const workbench::Report> report = state_.check.report;
  const std::optional<workbench::ThreadId> thread =
      checked_ ? followed_thread(controls, *report) : std::nullopt;
  if (!thread || !checked_) {
    tracing_.cancel();
    traced_.reset();
    state_.trace = nullptr;
    state_.tracing = false;
    return;
  }
  if (std::exchange(traced_, thread) == thread) return;
  state_.tracing = true;
  tracing_.start(
      [this, run = checked_->run, report, thread = *thread](const Job::Progress& progress) mutable {
        run.stop = progress.stop;
        progress.post(
            [this, trace = std::make_shared<const workbench::Trace>(trace_warp(run, report->passes, thread)),
             block = pixels_of_block(*report, thread)] {
              state_.trace = trace;
              state_.block_pixels = block;
            });
      },
      [this](const std::string& failure) {
        state_.tracing = false;
        if (!failure.empty()) state_.trace = nullptr;
      });
}

void KernelJob::run_on_gpu() {
  if (task_.chain.empty()) return;
  trust(task_.chain.back().parameters.operation().name);
  if (state_.checking) return;  // it follows if there is no error
  state_.timing = true;
  state_.gpu_problem.clear();
  timing_.start(
      [this, checked = checked_, task = task_,
       source = std::shared_ptr(pristine_->clone())](const Job::Progress& progress) {
        // A kernel that the simulator cannot run has not been checked.
        WorkerContext worker(source, threads_);
        const Buffer picture =
            checked ? checked->run.picture : input_of_last(worker, task.frame, task.chain, task.grey);
        const workbench::KernelRun run =
            workbench::run_of(task.chain.back().parameters, picture, worker.runner.threads(), progress.stop);
        progress.post([this, times = engine::time_on_gpu(run, checked ? checked->output : Buffer()).times] {
          state_.gpu_times = times;
        });
      },
      [this](const std::string& failure) {
        state_.timing = false;
        state_.gpu_problem = failure;
      });
}

void KernelJob::sync_exercise(const std::filesystem::path& path, const Registry& operations) {
  if (std::exchange(exercise_, path) == path) return;
  grading_.cancel();
  state_.exercise.reset();
  state_.verdict.reset();
  state_.exercise_problem.clear();
  state_.grading = !path.empty();
  if (path.empty()) return;
  grading_.start(
      [this, path, operations](const Job::Progress& progress) {
        progress.post([this, exercise = io::read_exercise(path, operations)] { state_.exercise = exercise; });
      },
      [this](const std::string& failure) {
        state_.grading = false;
        state_.exercise_problem = failure;
      });
}

void KernelJob::check_answer(const KernelFile& answer) {
  if (!state_.exercise) return;
  state_.grading = true;
  state_.verdict.reset();
  graded_text_ = answer.text;
  grading_.start(
      [this, answer, exercise = *state_.exercise](const Job::Progress& progress) {
        BufferPool pool;
        const Buffer picture =
            io::open_source(exercise.picture, {}, progress.stop)->read(0, Colour::as_stored, pool);
        const engine::Grader grader(exercise, picture, engine::thread_count(threads_), progress.stop);
        progress.post([this, verdict = grader.judge(answer)] { state_.verdict = verdict; });
      },
      [this](const std::string& failure) {
        state_.grading = false;
        state_.exercise_problem = failure;
      });
}

}  // namespace ks::app
