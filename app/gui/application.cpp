#include "app/gui/application.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/operations/track.h"
#include "engine/run/variants.h"
#include "io/workspace/assets.h"

namespace ks::app {
namespace {

// ImGui takes this many frames to lay out what has just appeared.
constexpr int frames_to_settle = 3;
// ImGui repeats a held key only in frames that are drawn.
constexpr double seconds_between_repeats = 0.03;
// A result that comes within this time is worth holding the frame for.
constexpr std::chrono::microseconds patience(2000);

std::optional<double> sooner(std::optional<double> a, std::optional<double> b) {
  if (a && b) return std::min(*a, *b);
  return a ? a : b;
}

std::string title_for(const ui::Scene& scene) {
  if (!scene.file) return "KernelScope";
  const std::filesystem::path& named = scene.workspace.empty() ? scene.file->path : scene.workspace;
  return fmt::format("{}{} - KernelScope", scene.unsaved ? "*" : "", named.filename().string());
}

const Operation& first_operation(const Arguments& arguments) {
  if (arguments.operation.empty() && !arguments.points.empty()) return track_operation();
  const bool any = arguments.operation.empty() && arguments.fields.empty();
  return any && arguments.input.empty() ? find_operation(io::samples().front().operation)
                                        : *arguments.chosen_operations().front();
}

void check_usage(const Arguments& arguments) {
  const Operation& operation = first_operation(arguments);
  const Parameters given = arguments.parameters_for(operation);
  if (!arguments.variant.empty()) engine::choose_variant(given, arguments.variant);
}

// Flags go over what the files have set. A workspace keeps its operation unless one is named.
void override_controls(ui::Controls& controls, const Arguments& arguments, const Operation* operation) {
  if (operation != nullptr) {
    if (&controls.shown().operation() != operation) controls.end_with(*operation);
    arguments.apply_fields(controls.document.chain.at(controls.shown_stage()).parameters);
  }
  if (!arguments.variant.empty()) controls.variant = arguments.variant;
  if (arguments.cuda_block != Size{}) controls.cuda_block = arguments.cuda_block;
  controls.document.convert_to_grey |= arguments.grey;
  if (arguments.frame > 0) controls.frame = arguments.frame;
}

StartupRequest prepare(const Arguments& arguments, const std::stop_token& stop) {
  const Operation* operation = &first_operation(arguments);
  FilesToOpen files = arguments.input.empty() ? FilesToOpen{} : sort_by_kind({{arguments.input}});
  if (!files.workspace.empty() && arguments.operation.empty() && arguments.fields.empty())
    operation = nullptr;
  if (files.source.empty() && files.workspace.empty()) {
    const io::Sample& sample =
        io::sample_for((files.points.empty() ? first_operation(arguments) : track_operation()).name);
    files.source = io::asset(sample.file);
    if (files.points.empty() && !sample.points.empty()) files.points = io::asset(sample.points);
  }
  if (!arguments.points.empty()) files.points = arguments.points;
  files.reading = arguments.reading;

  OpenedFiles opened = open_files(files, std::nullopt, stop);
  if (opened.source) arguments.check_source(opened.asked.source, opened.source->info());
  if (opened.points && operation == &track_operation()) {
    const std::string unused = opened.points->unused_constants(arguments.parameters_for(*operation));
    if (!unused.empty()) print_warning(files.points, unused);
  }
  return {
      std::move(opened),
      [arguments, operation](ui::Controls& controls) { override_controls(controls, arguments, operation); },
      runs_on_gpu(arguments.variant)};
}

// A window that nobody sits at leaves the user's own files alone.
UserFolders user_folders(const Arguments& arguments) {
  if (!arguments.screenshot.empty() || arguments.time_window) return {};
  return {io::config_folder(), io::state_folder()};
}

// Nothing if that would keep the user waiting for the window.
std::optional<StartupRequest> prepare_if_quick(const Arguments& arguments) {
  check_usage(arguments);
  const std::stop_source too_slow;
  std::future<StartupRequest> startup =
      std::async(std::launch::async, prepare, arguments, too_slow.get_token());
  if (!arguments.screenshot.empty() ||
      startup.wait_for(std::chrono::milliseconds(150)) == std::future_status::ready) {
    return startup.get();
  }
  too_slow.request_stop();
  try {
    return startup.get();
  } catch (const Cancelled&) {
    return std::nullopt;
  }
}

}  // namespace

Application::Application(const Arguments& arguments) : Application(arguments, prepare_if_quick(arguments)) {}

Application::Application(const Arguments& arguments, std::optional<StartupRequest> startup)
    : window_(arguments.window_size),
      presenter_(gui_.surfaces(), !arguments.host_copy),
      session_(presenter_, arguments.threads, ui::Window::wake, user_folders(arguments)) {
  if (startup) {
    session_.start(std::move(*startup));
  } else {
    session_.start_later(arguments.input,
                         [arguments](const std::stop_token& stop) { return prepare(arguments, stop); });
  }
}

bool Application::build_frame() {
  if (gui_.restyle(session_.scene(), window_)) frames_owed_ = frames_to_settle;
  window_.begin_frame();
  std::vector<ui::Action> actions = gui_.draw(session_.scene());
  if (std::vector<std::filesystem::path> dropped = window_.take_dropped_files(); !dropped.empty()) {
    actions.emplace_back(ui::OpenFiles{std::move(dropped)});
  }
  if (window_.take_close_request()) actions.emplace_back(ui::Request::quit);
  for (const ui::Action& action : actions) session_.apply(action);
  if (!actions.empty()) frames_owed_ = frames_to_settle;
  return !actions.empty();
}

bool Application::step(std::optional<double> longest_sleep) {
  std::optional<double> until_redraw = gui_.seconds_until_change();
  if (window_.input().holds_key_or_button()) until_redraw = seconds_between_repeats;
  if (frames_owed_ > 0) until_redraw = 0;
  const Stopwatch asleep;
  if (window_.wait(sooner(sooner(until_redraw, session_.seconds_until_update()), longest_sleep)))
    frames_owed_ = frames_to_settle;
  if (frames_owed_ == 0 && until_redraw && asleep.milliseconds() >= *until_redraw * 1000) frames_owed_ = 2;
  // A clip that plays brings a new frame soon enough for whatever has appeared.
  const bool busy = session_.scene().controls.playing || session_.scene().controls.repeat;
  if (session_.update()) frames_owed_ = std::max(frames_owed_, busy ? 1 : frames_to_settle);
  if (frames_owed_ == 0) return false;

  --frames_owed_;
  if (build_frame() && session_.await_preview(patience)) {
    ui::Window::discard_frame();
    session_.update();
    build_frame();
  }
  ui::Window::render();
  window_.set_title(title_for(session_.scene()));
  window_.swap();
  report_.write(session_, gui_, frames_owed_ == 0);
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
