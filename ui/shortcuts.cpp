#include "ui/shortcuts.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <stdexcept>

#include "ui/panels/pane.h"

namespace ks::ui {
namespace {

void go_to(Context& context, int frame) {
  const int frames = std::max(context.scene.frames(), 1);
  context.controls.playing = false;
  context.controls.frame =
      context.controls.loop ? (frame + frames) % frames : std::clamp(frame, 0, frames - 1);
}

void toggle_play(Context& context) {
  Controls& controls = context.controls;
  controls.playing = !controls.playing && context.scene.is_clip();
  if (controls.playing && controls.frame == context.scene.frames() - 1) controls.frame = 0;
}

bool pressed(int key, bool repeats) {
  const bool on_keypad = (key == GLFW_KEY_EQUAL && ImGui::IsKeyPressed(GLFW_KEY_KP_ADD)) ||
                         (key == GLFW_KEY_MINUS && ImGui::IsKeyPressed(GLFW_KEY_KP_SUBTRACT));
  return on_keypad || ImGui::IsKeyPressed(key, repeats);
}

}  // namespace

std::span<const Shortcut> shortcuts() {
  static const std::vector<Shortcut> all{
      {"Ctrl+O", "Open…", GLFW_KEY_O, true,
       [](Context& c) { c.view.browser.requested = BrowseFor::picture; }},
      {"Ctrl+P", "Open start points…", GLFW_KEY_P, true,
       [](Context& c) { c.view.browser.requested = BrowseFor::points; }},
      {"Ctrl+Q", "Quit", GLFW_KEY_Q, true, [](Context& c) { c.actions.emplace_back(Quit{}); }},
      {"Space", "Play or pause", GLFW_KEY_SPACE, false, toggle_play},
      {"←", "Previous frame", GLFW_KEY_LEFT, false, [](Context& c) { go_to(c, c.controls.frame - 1); }, true},
      {"→", "Next frame", GLFW_KEY_RIGHT, false, [](Context& c) { go_to(c, c.controls.frame + 1); }, true},
      {"Home", "First frame", GLFW_KEY_HOME, false, [](Context& c) { go_to(c, 0); }},
      {"End", "Last frame", GLFW_KEY_END, false, [](Context& c) { go_to(c, c.scene.frames() - 1); }},
      {"L", "Loop", GLFW_KEY_L, false, [](Context& c) { c.controls.loop = !c.controls.loop; }},
      {"F", "Fit", GLFW_KEY_F, false, [](Context& c) { c.view.camera.fit = true; }},
      {"0", "Actual size", GLFW_KEY_0, false, [](Context& c) { set_zoom(c.view.camera, 1); }},
      {"+", "Zoom in", GLFW_KEY_EQUAL, false,
       [](Context& c) { set_zoom(c.view.camera, c.view.camera.zoom * 1.5F); }, true},
      {"-", "Zoom out", GLFW_KEY_MINUS, false,
       [](Context& c) { set_zoom(c.view.camera, c.view.camera.zoom / 1.5F); }, true},
      {"C", "Controls", GLFW_KEY_C, false, [](Context& c) { c.view.show_controls = !c.view.show_controls; }},
      {"T", "Plots", GLFW_KEY_T, false, [](Context& c) { c.view.show_plots = !c.view.show_plots; }},
      {"F1", "Keys and mouse", GLFW_KEY_F1, false, [](Context& c) { c.view.show_help = true; }},
  };
  return all;
}

const Shortcut& shortcut(std::string_view title) {
  const auto found = std::ranges::find(shortcuts(), title, &Shortcut::title);
  if (found == shortcuts().end()) throw std::logic_error("there is no such shortcut");
  return *found;
}

void handle_shortcuts(Context& context) {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.WantTextInput || io.KeyAlt || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
  for (const Shortcut& each : shortcuts()) {
    if (each.control == io.KeyCtrl && pressed(each.key, each.repeats)) each.run(context);
  }
  for (std::size_t i = 0; i < operations().size(); ++i) {
    if (!io.KeyCtrl && ImGui::IsKeyPressed(GLFW_KEY_1 + static_cast<int>(i), false))
      context.controls.operation = i;
  }
  if (context.scene.notice && ImGui::IsKeyPressed(GLFW_KEY_ESCAPE, false))
    context.actions.emplace_back(DismissNotice{});
}

}  // namespace ks::ui
