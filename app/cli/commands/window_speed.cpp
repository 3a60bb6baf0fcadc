#include "app/cli/commands/window_speed.h"

#include "app/cli/startup.h"
#include "engine/bench/ladder.h"
#include "io/source/open_source.h"
#include "io/workspace/assets.h"
#include "platform/process.h"

namespace ks::app {
namespace {

constexpr int trials = 100;

// The parameters with one slider moved by a step: the first whole-number slider, or else the first slider.
Parameters nudged(Parameters parameters) {
  std::vector<const Field*> sliders;
  for (const Field& field : parameters.operation().fields) {
    if (parameters.uses(field) && field.is_number()) sliders.push_back(&field);
  }
  if (sliders.empty())
    throw UsageError("that operation has no slider to move; time the window with another --op");
  const auto whole = std::ranges::find_if(sliders, [](const Field* field) { return field->holds<int>(); });
  if (whole == sliders.end()) {
    const Field& field = *sliders.front();
    parameters.set(field, parameters.get(field) == FieldValue(field.useful_max()) ? field.useful_min()
                                                                                  : field.useful_max());
    return parameters;
  }
  const Field& field = **whole;
  const int step = field.odd ? 2 : 1;
  const int now = is_unset(field, parameters.get(field)) ? static_cast<int>(field.min) + step
                                                         : parameters.get<int>(field.name);
  parameters.set(field, now + step <= field.max ? now + step : now - step);
  return parameters;
}

void check_shown(const ui::Scene& scene) {
  if (scene.shown && !scene.shown->problem.empty()) throw Error(scene.shown->problem);
  if (!scene.shown) throw Error(scene.notice ? scene.notice->text : "the window shows nothing");
}

void time_changes(Application& application, WindowSpeed& speed) {
  Session& session = application.session();
  ui::Controls controls = session.scene().controls;
  const std::array settings{nudged(controls.current()), controls.current()};
  std::vector<double> changes;
  std::vector<double> draws;
  for (int trial = 0; trial < trials; ++trial) {
    controls.current() = settings.at(trial % 2);
    const Stopwatch changing;
    session.apply(ui::SetControls{controls});
    while (session.scene().preview.computing) {
      session.await_preview(std::chrono::seconds(1));
      session.update();
    }
    ui::Window::finish();
    changes.push_back(changing.milliseconds());
    check_shown(session.scene());

    const Stopwatch drawing;
    application.draw_unswapped();
    draws.push_back(drawing.milliseconds());
    application.swap();
  }
  speed.change_to_texture = spread_of(changes);
  speed.draw = spread_of(draws);
}

void compare_with_bench(const ui::Scene& scene, const Buffer& picture, int threads, WindowSpeed& speed) {
  if (!scene.shown || scene.runs.empty()) throw Error("the window has timed nothing");
  speed.shown_compute = 1000 * spread_over(with_latest_settings(scene.runs), &Timing::compute).median;
  engine::Runner runner(threads);
  const engine::Workload workload{scene.shown->parameters, scene.shown->input.channels == 1, {picture}};
  speed.bench_compute =
      engine::measure_variant(runner, workload, scene.shown->variant, {.cold = false}).warm.median;
}

// The processor time of all threads, as a share of the time that passed.
double percent_of_a_core(Application& application, double seconds) {
  const double before = platform::processor_milliseconds();
  const Stopwatch waiting;
  while (waiting.milliseconds() < seconds * 1e3) application.step(seconds - waiting.milliseconds() / 1e3);
  return 100 * (platform::processor_milliseconds() - before) / waiting.milliseconds();
}

}  // namespace

WindowSpeed measure_window(const Arguments& arguments) {
  Arguments start = arguments;
  if (start.operation.empty()) start.operation = arguments.chosen_operations().front()->name;
  if (start.operations->find(start.operation)->tracks_points)
    throw UsageError("--window times the operations on pictures; choose another --op");
  if (start.input.empty()) start.input = io::asset(engine::benchmark_photo);
  if (start.window_size == Size{}) start.window_size = {1920, 1080};

  const std::unique_ptr<Application> application = open_window(start);
  Session& session = application->session();
  while (!application->step() || (!session.scene().shown && !session.settled())) {
  }
  const std::optional<double> since_start = platform::milliseconds_since_start();
  if (!since_start) throw Error("the system does not say when the program started");
  WindowSpeed speed{.display_path = "", .variant = "", .picture = {3840, 2160}, .first_frame = *since_start};

  BufferPool pool;
  const Buffer picture = start.open_input()->read(start.frame, Colour::as_stored, pool);
  if (!arguments.input.empty()) speed.picture = picture.shape().size();
  if (!arguments.image_sizes.empty()) speed.picture = arguments.image_sizes.front();
  const Buffer large = tiled(picture, speed.picture);
  session.adopt({.asked = {start.input}, .source = io::still_source(large, "tiled")});
  application->settle();
  time_changes(*application, speed);
  speed.variant = session.scene().variants.active;
  speed.display_path = session.scene().preview.interop ? "interop" : "host copy";

  application->settle();
  compare_with_bench(session.scene(), large, start.threads, speed);

  percent_of_a_core(*application, 1);  // the last frames are still being drawn
  speed.idle_percent = percent_of_a_core(*application, 3);
  return speed;
}

}  // namespace ks::app
