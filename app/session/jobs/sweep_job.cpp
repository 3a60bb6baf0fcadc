#include "app/session/jobs/sweep_job.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/op/sweep.h"

namespace ks::app {
namespace {

// A cell of a larger picture keeps only some of its pixels, since a sweep holds many cells at once.
constexpr double most_cell_pixels = 16e6;

void thin_out(ui::Sweep::Cell& cell) {
  const Buffer whole = cell.layer.values;
  Shape shape = whole.shape();
  const int step = static_cast<int>(std::ceil(std::sqrt(shape.width / most_cell_pixels * shape.height)));
  if (step == 1 || shape.size() != cell.layer.size) return;
  shape.width = divide_up(shape.width, step);
  shape.height = divide_up(shape.height, step);
  const Buffer thin(shape);
  const std::size_t bytes = shape.pixel_bytes();
  for (int y = 0; y < shape.height; ++y) {
    for (int x = 0; x < shape.width; ++x)
      std::copy_n(whole.row(y * step) + bytes * x * step, bytes, thin.row(y) + bytes * x);
  }
  cell.layer.values = thin;
  cell.layer.size = shape.size();
  cell.thinning = step;
}

}  // namespace

SweepJob::Task SweepJob::task_for(const ui::Controls& given, const VariantRef& variant) const {
  if (given.view.swept_field.empty()) return {};
  ui::Controls controls = given;
  const Field& field = given.current().operation().field(controls.view.swept_field);
  // While a clip plays, the sweep keeps its frame, or it would never end.
  const bool keeps_frame = controls.playing && synced_.worker == worker_;
  Task task{worker_, keeps_frame ? synced_.frame : controls.frame, controls.view.glyphs_from_blocks,
            sweep_values(controls.current(), field)};
  for (const FieldValue& value : task.values) {
    controls.current().set(field, value);
    task.recipes.push_back(
        engine::recipes_for(controls.shown_chain(), variant, controls.document.convert_to_grey));
    task.teachings.push_back(engine::teaching_for(controls.shown_chain(), controls.document));
  }
  return task;
}

void SweepJob::forget() {
  if (std::exchange(synced_, {}).values.empty()) return;
  job_.cancel();
  state_ = {};
  set_source(worker_->source);  // a new worker frees the sweep's large pictures
}

void SweepJob::sync(const ui::Controls& controls, const VariantRef& variant) {
  const Task task = task_for(controls, variant);
  if (task.values.empty()) return forget();
  if (task == synced_) return;
  synced_ = task;
  state_ = {.values = task.values, .cells = {}, .running = true};
  job_.start(
      [this, task](const Job::Progress& progress) {
        engine::Runner& runner = task.worker->runner;
        runner.stop_on(progress.stop);
        const engine::Recipe& first = task.recipes.front().front();
        const Buffer frame =
            runner.load(*task.worker->source, task.frame, first.colour(), first.variant->memory()).pixels;
        for (std::size_t i = 0; i < task.values.size(); ++i)
          progress.post(
              [this, cell = compute(task, i, frame, progress.stop)] { state_.cells.push_back(cell); });
      },
      [this](const std::string& failure) {
        state_.running = false;
        if (!failure.empty()) prompts_.tell({"The sweep stopped: " + failure});
      });
}

// Computes one cell. Its time is the least of a few runs, since a first run allocates and loads code.
ui::Sweep::Cell SweepJob::compute(const Task& task, std::size_t index, const Buffer& frame,
                                  const std::stop_token& stop) {
  constexpr int most_runs = 5;
  constexpr double enough_milliseconds = 100;
  engine::Runner& runner = task.worker->runner;
  ui::Sweep::Cell cell{task.values[index]};
  try {
    engine::Recipes recipes = task.recipes[index];
    engine::learn_if_needed(recipes.back().parameters, task.teachings[index], {runner.threads(), stop});
    const Stopwatch running;
    engine::Computed computed = engine::compute_chain(runner, recipes, frame);
    cell.milliseconds = computed.milliseconds;
    for (int run = 1; run < most_runs && running.milliseconds() < enough_milliseconds; ++run)
      cell.milliseconds =
          std::min(cell.milliseconds, engine::compute_chain(runner, recipes, frame).milliseconds);
    cell.layer = layer_of(computed.result, computed.input.shape().size(), task.glyphs_from_blocks);
    cell.layer.values = runner.on_host(cell.layer.values);
    thin_out(cell);
  } catch (const Error& error) {
    cell.problem = error.what();
  }
  return cell;
}

}  // namespace ks::app
