#include "app/cli/commands/window_speed.h"

#include <unistd.h>

#include <ctime>
#include <fstream>
#include <sstream>

#include "app/gui/application.h"
#include "engine/bench/workload.h"
#include "io/source/open_source.h"
#include "io/workspace/assets.h"

namespace ks::app {
namespace {

constexpr int trials = 100;

double milliseconds_on(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

// The loading of shared libraries counts too. The kernel rounds the start down to a tick, of 10 ms.
double milliseconds_since_process_start() {
  std::string status;
  std::getline(std::ifstream("/proc/self/stat"), status);
  std::istringstream fields(status.substr(status.rfind(')') + 1));
  constexpr int fields_before_start_time = 19;
  std::string skipped;
  for (int i = 0; i < fields_before_start_time; ++i) fields >> skipped;
  double ticks = 0;
  if (!(fields >> ticks)) throw Error("/proc/self/stat does not say when the program started");
  return milliseconds_on(CLOCK_BOOTTIME) - ticks * 1e3 / static_cast<double>(sysconf(_SC_CLK_TCK));
}

// The same parameters with the first slider one step further.
Parameters nudged(Parameters parameters) {
  for (const Field& field : parameters.operation().fields) {
    const FieldValue value = parameters.get(field);
    if (!parameters.uses(field) || !field.choices.empty() || !std::holds_alternative<int>(value)) continue;
    const int step = field.odd ? 2 : 1;
    const int now = is_unset(field, value) ? static_cast<int>(field.min) + step : std::get<int>(value);
    parameters.set(field, now + step <= field.max ? now + step : now - step);
    return parameters;
  }
  throw UsageError("that operation has no slider to move; time the window with another --op");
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
    while (session.scene().computing) {
      session.await_preview(std::chrono::seconds(1));
      session.update();
    }
    ui::Window::finish();
    changes.push_back(changing.milliseconds());
    check_shown(session.scene());

    const Stopwatch drawing;
    application.draw_unswapped();
    draws.push_back(drawing.milliseconds());
    application.window().swap();
  }
  speed.change_to_texture = spread_of(changes);
  speed.draw = spread_of(draws);
}

// The processor time of all threads, as a share of the time that passed.
double percent_of_a_core(Application& application, double seconds) {
  const double before = milliseconds_on(CLOCK_PROCESS_CPUTIME_ID);
  const Stopwatch waiting;
  while (waiting.milliseconds() < seconds * 1e3) application.step(seconds - waiting.milliseconds() / 1e3);
  return 100 * (milliseconds_on(CLOCK_PROCESS_CPUTIME_ID) - before) / waiting.milliseconds();
}

}  // namespace

WindowSpeed measure_window(const Arguments& arguments) {
  Arguments start = arguments;
  if (start.operation.empty()) start.operation = arguments.chosen_operations().front()->name;
  if (find_operation(start.operation).tracks_points)
    throw UsageError("--window times the operations on pictures; choose another --op");
  if (start.input.empty()) start.input = io::asset(engine::benchmark_photo);
  if (start.window_size == Size{}) start.window_size = {1920, 1080};

  Application application(start);
  Session& session = application.session();
  while (!application.step() || (!session.scene().shown && !session.settled())) {
  }
  WindowSpeed speed{.display_path = "",
                    .variant = "",
                    .picture = {3840, 2160},
                    .first_frame = milliseconds_since_process_start()};

  BufferPool pool;
  const Buffer picture = start.open_input()->read(start.frame, Colour::as_stored, pool);
  if (!arguments.input.empty()) speed.picture = picture.shape().size();
  if (!arguments.image_sizes.empty()) speed.picture = arguments.image_sizes.front();
  session.adopt(
      {.asked = {start.input}, .source = io::still_source(engine::tiled(picture, speed.picture), "tiled")});
  application.settle();
  time_changes(application, speed);
  speed.variant = session.scene().active_variant;
  speed.display_path = session.scene().interop ? "interop" : "host copy";

  percent_of_a_core(application, 1);  // the last frames are still being drawn
  speed.idle_percent = percent_of_a_core(application, 3);
  return speed;
}

}  // namespace ks::app
