#include "app/session/jobs/evaluation_job.h"

#include "core/op/sweep.h"
#include "core/operations/detect.h"
#include "engine/learning/classification.h"
#include "engine/learning/precision.h"
#include "engine/run/variants.h"
#include "io/learning/boxes_file.h"

namespace ks::app {

EvaluationJob::EvaluationJob(UiQueue& queue, int threads)
    : threads_(engine::thread_count(threads)), job_(queue) {}

EvaluationJob::Task EvaluationJob::task_for(const ui::Scene& scene) {
  const ui::Controls& controls = scene.controls;
  const Document& document = controls.document;
  Task task{controls.shown_chain(), document.convert_to_grey};
  Parameters& last = task.stages.back().parameters;
  if (controls.view.plot_tab == PlotTab::precision && last.operation().learns_from == MarkSort::boxes &&
      last.model()) {
    last.parse("threshold", "0");  // the curve covers all thresholds
    task.known_boxes = document.known_boxes;
    if (!task.known_boxes.empty()) return task;
    task.own_boxes = with_only(document.examples, MarkSort::boxes);
    return !task.own_boxes.empty() && last.as<DetectParameters>().is_all_boxed(task.own_boxes.size())
               ? task
               : Task{};
  }
  if (controls.view.plot_tab != PlotTab::classify || !last.gives_descriptor() || !scene.file ||
      scene.file->data_set.empty())
    return {};
  task.folder = scene.file->data_set;
  if (controls.view.swept_field.empty()) return task;
  ui::Controls swept = controls;
  const Field& field = controls.current().operation().field(controls.view.swept_field);
  for (const FieldValue& value : sweep_values(controls.current(), field)) {
    swept.current().set(field, value);
    task.trials.emplace_back(value, swept.shown_chain());
  }
  return task;
}

void EvaluationJob::sync(const ui::Scene& scene) {
  const Task task = task_for(scene);
  if (std::exchange(task_, task) == task) return;
  // The last result stays on show while a slider moves.
  state_.problem.clear();
  state_.trials.clear();
  state_.progress = 0;
  if (task.stages.empty()) {
    state_ = {};
    job_.cancel();
    return;
  }
  job_.start(
      [this, task](const Job::Progress& progress) {
        const auto show = [&](double done) { progress.post([this, done] { state_.progress = done; }); };
        const engine::Training training{threads_, progress.stop, show};
        task.folder.empty() ? measure(task, training, progress) : classify(task, training, progress);
      },
      [this](const std::string& failure) {
        state_.progress.reset();
        if (!failure.empty()) state_ = {.problem = failure};
      });
}

void EvaluationJob::measure(const Task& task, const engine::Training& training,
                            const Job::Progress& progress) {
  const Examples known = task.known_boxes.empty() ? task.own_boxes : io::read_boxes(task.known_boxes);
  const auto curve = std::make_shared<const PrecisionCurve>(
      engine::measure_precision(task.stages, task.convert_to_grey, known, training));
  progress.post([this, curve] { state_.curve = curve; });
}

void EvaluationJob::classify(const Task& task, const engine::Training& training,
                             const Job::Progress& progress) {
  std::vector<std::string> left_out;
  const auto validate = [&](const Chain& stages, std::size_t step) {
    const auto steps = static_cast<double>(task.trials.size() + 1);
    const engine::Training part =
        training.part(static_cast<double>(step) / steps, static_cast<double>(step + 1) / steps);
    const engine::Recipes recipes = engine::recipes_for(
        stages, engine::fastest_variant(stages.back().parameters, false), task.convert_to_grey);
    const engine::FolderRows rows = engine::read_rows(task.folder, {recipes}, part.part(0, 0.5));
    left_out = rows.left_out;
    return engine::cross_validate(rows.data, part.part(0.5, 1));
  };
  const auto validation = std::make_shared<const Validation>(validate(task.stages, 0));
  progress.post([this, validation, left_out] {
    state_.validation = validation;
    state_.left_out = left_out;
  });
  for (std::size_t i = 0; i < task.trials.size(); ++i) {
    ui::Evaluation::Trial trial{task.trials[i].first};
    try {
      const Validation outcome = validate(task.trials[i].second, i + 1);
      trial.accuracy = outcome.accuracy();
      trial.length = outcome.length;
    } catch (const Error& error) {
      trial.problem = error.what();
    }
    progress.post([this, trial] { state_.trials.push_back(trial); });
  }
}

}  // namespace ks::app
