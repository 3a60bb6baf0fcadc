#include "app/session/jobs/training_job.h"

#include "engine/run/runner.h"

namespace ks::app {

TrainingJob::TrainingJob(UiQueue& queue, Editor& editor, int threads)
    : editor_(editor), threads_(engine::thread_count(threads)), job_(queue) {}

Parameters& TrainingJob::stage() const {
  ui::Controls& controls = editor_.controls();
  return controls.document.chain.at(controls.shown_stage()).parameters;
}

void TrainingJob::sync() {
  const engine::Teaching teaching =
      engine::teaching_for(editor_.controls().shown_chain(), editor_.controls().document);
  // While a stroke is painted, each training that has begun is worth seeing.
  const bool may_finish = wanted_ && wanted_->parameters == teaching.parameters &&
                          teaching.parameters.operation().learns_from == MarkSort::strokes;
  if (wanted_ != teaching) {
    wanted_ = teaching;
    digest_ = teaching.digest();
    is_tried_ = false;
  }
  const ModelRef model = stage().model();
  if (teaching.examples.empty() || (model && model->origin == digest_)) {
    if (state_.progress) job_.cancel();
    if (teaching.examples.empty() && model && !model->origin.empty()) stage().set_model(nullptr);
    state_ = {.milliseconds = teaching.examples.empty() ? 0 : state_.milliseconds};
    is_tried_ = false;
  } else if (!is_tried_ && (!state_.progress || !may_finish)) {
    start(teaching);
  }
}

void TrainingJob::start(const engine::Teaching& teaching) {
  is_tried_ = true;
  state_ = {.progress = 0, .problem = state_.problem};
  const auto model = std::make_shared<ModelRef>();
  job_.start(
      [this, teaching, model, pictures = pictures_](const Job::Progress& progress) {
        const auto show = [&](double done) { progress.post([this, done] { state_.progress = done; }); };
        try {
          *model = engine::learn(teaching, {threads_, progress.stop, show}, *pictures);
        } catch (const TooFewExamples&) {
          // After any other failure, such as a missing picture, the last model is still worth having.
          progress.post([this] { stage().set_model(nullptr); });
          throw;
        }
      },
      [this, model, clock = Stopwatch()](const std::string& failure) {
        state_ = {.problem = failure, .milliseconds = clock.milliseconds()};
        if (!failure.empty()) return;
        stage().set_model(*model);
        is_tried_ = false;
      });
}

void TrainingJob::stop() {
  job_.cancel();
  state_ = {.stopped = true};
  is_tried_ = true;
}

}  // namespace ks::app
