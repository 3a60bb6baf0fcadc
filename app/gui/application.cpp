#include "app/gui/application.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks::app {
namespace {

// ImGui takes this many frames to lay out what has just appeared.
constexpr int frames_to_settle = 3;
// ImGui repeats a held key only in frames that are drawn.
constexpr double seconds_between_repeats = 0.03;
// Drawing each step of a long job would take the processor from it.
constexpr double seconds_between_progress = 0.1;
// A result that comes within this time is worth holding the frame for.
constexpr std::chrono::microseconds patience(2000);

std::optional<double> sooner(std::optional<double> a, std::optional<double> b) {
  if (a && b) return std::min(*a, *b);
  return a ? a : b;
}

bool has_long_job(const ui::Scene& scene) {
  return scene.tracking.running || scene.exporting || scene.evaluation.progress;
}

std::string title_for(const ui::Scene& scene) {
  if (scene.camera) return "Camera on - KernelScope";
  if (!scene.file) return "KernelScope";
  const std::filesystem::path& named =
      scene.saving.workspace.empty() ? scene.file->path : scene.saving.workspace;
  return fmt::format("{}{} - KernelScope", scene.saving.unsaved ? "*" : "", named.filename().string());
}

}  // namespace

Application::Application(const WindowOptions& options)
    : window_(options.size),
      presenter_(gui_.surfaces(), options.may_use_interop),
      session_(presenter_, options.threads, ui::Window::wake, options.folders) {}

void Application::apply(const ui::Action& action) {
  session_.apply(action);
  frames_owed_ = frames_to_settle;
}

bool Application::build_frame() {
  if (gui_.restyle(session_.scene(), window_)) frames_owed_ = frames_to_settle;
  window_.begin_frame();
  std::vector<ui::Action> actions = gui_.draw(session_.scene());
  if (std::vector<std::filesystem::path> dropped = window_.take_dropped_files(); !dropped.empty()) {
    actions.emplace_back(ui::OpenFiles{std::move(dropped)});
  }
  if (window_.take_close_request()) actions.emplace_back(ui::Request::quit);
  for (const ui::Action& action : actions) apply(action);
  return !actions.empty();
}

void Application::sleep(std::optional<double> longest) {
  std::optional<double> until_redraw = gui_.seconds_until_change();
  if (window_.input().holds_key_or_button()) until_redraw = seconds_between_repeats;
  if (has_long_job(session_.scene()))
    until_redraw = sooner(until_redraw, seconds_between_progress - since_drawn_.milliseconds() / 1000);
  if (frames_owed_ > 0) until_redraw = 0;
  const Stopwatch asleep;
  if (window_.wait(sooner(sooner(until_redraw, session_.seconds_until_update()), longest)))
    frames_owed_ = frames_to_settle;
  if (frames_owed_ == 0 && until_redraw && asleep.milliseconds() >= *until_redraw * 1000) frames_owed_ = 2;
}

void Application::take_news() {
  const ui::Scene& scene = session_.scene();
  // A clip that plays brings a new frame soon enough for whatever has appeared.
  const bool plays = scene.keeps_running();
  const bool awaits_only_progress = has_long_job(scene) && !plays && !scene.preview.computing;
  if (!session_.update() || (awaits_only_progress && has_long_job(scene))) return;
  frames_owed_ = std::max(frames_owed_, plays ? 1 : frames_to_settle);
}

bool Application::step(std::optional<double> longest_sleep) {
  sleep(longest_sleep);
  take_news();
  if (frames_owed_ == 0) return false;

  --frames_owed_;
  if (build_frame() && session_.await_preview(patience)) {
    ui::Window::discard_frame();
    session_.update();
    build_frame();
  } else if (frames_owed_ > 0 && ++frames_undrawn_ < frames_to_settle) {
    // The next frame follows at once, and is better laid out. The count keeps a stream of input visible.
    ui::Window::discard_frame();
    return false;
  }
  ui::Window::render();
  window_.set_title(title_for(session_.scene()));
  swap();
  frames_undrawn_ = 0;
  since_drawn_ = {};
  report_.write(session_, gui_, window_.input(), frames_owed_ == 0);
  return true;
}

void Application::swap() {
  window_.swap();
  presenter_.prepare();
}

void Application::settle() {
  while (!finished() && (!session_.settled() || frames_owed_ > 0)) step();
}

void Application::settle_paused() {
  const ui::Scene& scene = session_.scene();
  while (!finished() &&
         (!session_.settled() || frames_owed_ > 0 || gui_.is_busy() || scene.thumbnails.loading)) {
    if (ui::Controls controls = scene.controls; controls.playing || controls.repeat) {
      controls.playing = controls.repeat = false;
      session_.apply(ui::SetControls{controls});
    }
    step();
  }
}

void Application::draw_unswapped() {
  build_frame();
  ui::Window::render();
  ui::Window::finish();
}

}  // namespace ks::app
