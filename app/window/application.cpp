#include "app/window/application.h"

#include <algorithm>

#include "app/engine/assets.h"
#include "app/engine/variants.h"
#include "core/operations/track.h"

namespace ks::app {
namespace {

// ImGui takes this many frames to lay out what has just appeared.
constexpr int frames_to_settle = 3;
// A result that comes within this time is worth holding the frame for.
constexpr std::chrono::microseconds patience(2000);

std::optional<double> sooner(std::optional<double> a, std::optional<double> b) {
  if (a && b) return std::min(*a, *b);
  return a ? a : b;
}

const Operation& first_operation(const Arguments& arguments) {
  if (arguments.operation.empty() && !arguments.points.empty()) return track_operation();
  const bool any = arguments.operation.empty() && arguments.fields.empty();
  return any && arguments.input.empty() ? find_operation(samples().front().operation)
                                        : *arguments.chosen_operations().front();
}

void check_usage(const Arguments& arguments) {
  const Operation& operation = first_operation(arguments);
  const Parameters given = arguments.parameters_for(operation);
  if (!arguments.variant.empty()) choose_variant(given, arguments.variant);
}

Beginning prepare(const Arguments& arguments, const std::stop_token& stop) {
  const Operation& operation = first_operation(arguments);

  Arguments named = arguments;
  if (named.input.empty()) {
    const Sample& sample = sample_for(operation.name);
    named.input = asset(sample.file);
    if (named.points.empty() && !sample.points.empty()) named.points = asset(sample.points);
  }
  std::shared_ptr<FrameSource> source = named.open_input(stop);
  Beginning start{
      .files = open_files({.points = named.points}, ui::OpenedFile{named.input, source->info()}, {}),
      .controls = {}};
  start.files.path = named.input;
  start.files.source = std::move(source);

  ui::Controls& controls = start.controls;
  controls.select(track_operation());
  if (start.files.points) start.files.points->apply_constants(controls.current());
  controls.select(operation);
  arguments.apply_fields(controls.current());
  if (start.files.points && controls.tracking()) {
    const std::string unused = start.files.points->unused_constants(controls.current());
    if (!unused.empty()) print_warning(named.points, unused);
  }
  controls.variant = arguments.variant;
  controls.convert_to_grey = arguments.grey;
  controls.frame = arguments.frame;
  return start;
}

// Nothing if that would keep the user waiting for the window.
std::optional<Beginning> prepare_if_quick(const Arguments& arguments) {
  check_usage(arguments);
  const std::stop_source too_slow;
  std::future<Beginning> beginning = std::async(std::launch::async, prepare, arguments, too_slow.get_token());
  if (!arguments.screenshot.empty() ||
      beginning.wait_for(std::chrono::milliseconds(150)) == std::future_status::ready) {
    return beginning.get();
  }
  too_slow.request_stop();
  try {
    return beginning.get();
  } catch (const Cancelled&) {
    return std::nullopt;
  }
}

}  // namespace

Application::Application(const Arguments& arguments) : Application(arguments, prepare_if_quick(arguments)) {}

Application::Application(const Arguments& arguments, std::optional<Beginning> beginning)
    : window_(arguments.window_size),
      interface_(window_.scale()),
      presenter_(interface_.surfaces(), !arguments.host_copy),
      session_(presenter_, arguments.threads, ui::Window::wake) {
  if (beginning) {
    session_.start(std::move(*beginning));
  } else {
    session_.start_later(arguments.input,
                         [arguments](const std::stop_token& stop) { return prepare(arguments, stop); });
  }
}

bool Application::build_frame() {
  window_.begin_frame();
  std::vector<ui::Action> actions = interface_.draw(session_.scene());
  if (std::vector<std::filesystem::path> dropped = window_.take_dropped_files(); !dropped.empty()) {
    actions.emplace_back(ui::OpenFiles{std::move(dropped)});
  }
  for (const ui::Action& action : actions) session_.apply(action);
  if (!actions.empty()) frames_owed_ = frames_to_settle;
  return !actions.empty();
}

bool Application::step(std::optional<double> longest_sleep) {
  const std::optional<double> until_redraw = frames_owed_ > 0 ? 0 : interface_.seconds_until_change();
  const Stopwatch asleep;
  if (window_.wait(sooner(sooner(until_redraw, session_.seconds_until_update()), longest_sleep)))
    frames_owed_ = frames_to_settle;
  if (frames_owed_ == 0 && until_redraw && asleep.milliseconds() >= *until_redraw * 1000) frames_owed_ = 2;
  const bool had_notice = session_.scene().notice.has_value();
  if (session_.update())
    frames_owed_ = std::max(frames_owed_, session_.scene().notice && !had_notice ? frames_to_settle : 1);
  if (frames_owed_ == 0) return false;

  --frames_owed_;
  if (build_frame() && session_.await_preview(patience)) {
    ui::Window::discard_frame();
    session_.update();
    build_frame();
  }
  ui::Window::render();
  const ui::Scene& scene = session_.scene();
  window_.set_title(scene.file ? scene.file->path.filename().string() + " - KernelScope" : "KernelScope");
  window_.swap();
  report_.write(session_, interface_, frames_owed_ == 0);
  return true;
}

void Application::settle() {
  while (!finished() && (!session_.settled() || frames_owed_ > 0)) step();
}

void Application::draw_unswapped() {
  build_frame();
  ui::Window::render();
  ui::Window::finish();
}

}  // namespace ks::app
