#include "app/gui/application.h"

#include <fmt/core.h>

#include <algorithm>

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

bool Application::step(std::optional<double> longest_sleep) {
  std::optional<double> until_redraw = gui_.seconds_until_change();
  if (window_.input().holds_key_or_button()) until_redraw = seconds_between_repeats;
  if (frames_owed_ > 0) until_redraw = 0;
  const Stopwatch asleep;
  if (window_.wait(sooner(sooner(until_redraw, session_.seconds_until_update()), longest_sleep)))
    frames_owed_ = frames_to_settle;
  if (frames_owed_ == 0 && until_redraw && asleep.milliseconds() >= *until_redraw * 1000) frames_owed_ = 2;
  // A clip that plays brings a new frame soon enough for whatever has appeared.
  const bool busy =
      session_.scene().controls.playing || session_.scene().controls.repeat || session_.scene().camera;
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
