#include "ui/shell/gui.h"

#include <algorithm>
#include <utility>

#include "ui/panels/panels.h"
#include "ui/shell/layout.h"
#include "ui/shell/shortcuts.h"
#include "ui/shell/window.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

// Cancels a tool or a drag that no longer applies, because the picture has changed or the tool's panel has
// gone.
void drop_stale_tool(const Context& context, bool new_file) {
  Interaction& interaction = context.interaction;
  const bool for_codes = interaction.tool == Tool::region_a || interaction.tool == Tool::region_b;
  if (new_file || (for_codes == context.controls.tracking() && interaction.tool != Tool::crop))
    interaction.take_up(Tool::none);
  const bool released =
      !ImGui::IsMouseDown(ImGuiMouseButton_Left) && !ImGui::IsMouseReleased(ImGuiMouseButton_Left);
  if (new_file || released) interaction.point_drag.reset();
  if (!new_file) return;
  interaction.last_hovered.reset();
  interaction.plot_choice.reset();
}

}  // namespace

struct Gui::State {
  Fonts fonts{};
  float scale = 0;
  bool light = false;
  Interaction interaction{};
  Surfaces surfaces{};
  SurfaceCache host_surfaces{};
  PictureRenderer renderer{};
  Landmarks landmarks{};
  std::deque<std::function<void()>> gl_calls{};
  std::string probe{};
  bool computing = false;
  int gesture = 0;
  std::filesystem::path file{};
};

Gui::Gui() : state_(std::make_unique<State>()) {}

Gui::~Gui() = default;

Surfaces& Gui::surfaces() {
  return state_->surfaces;
}
const Landmarks& Gui::landmarks() const {
  return state_->landmarks;
}
const std::string& Gui::probe() const {
  return state_->probe;
}

bool Gui::restyle(const Scene& scene, Window& window) {
  State& state = *state_;
  window.set_full_screen(state.interaction.projector);
  const Preferences& preferences = scene.controls.preferences;
  // On a projector, the type takes the same share of any screen.
  constexpr float projected_height = 680;
  const float base = state.interaction.projector
                         ? std::max(ImGui::GetIO().DisplaySize.y / projected_height, 1.15F)
                         : window.scale();
  // The layout needs the room of the smallest window.
  const ImVec2 room = ImGui::GetIO().DisplaySize;
  const float largest =
      room.x > 0 ? std::max(std::min(room.x / 800, room.y / 500), 1.0F) : base * preferences.scale;
  const float scale = std::round(std::min(base * preferences.scale, largest) * 16) / 16;
  if (scale == state.scale && preferences.light == state.light) return false;
  state.fonts = apply_theme(state.scale = scale, state.light = preferences.light);
  Window::reload_fonts();
  return true;
}

std::vector<Action> Gui::draw(const Scene& scene) {
  State& state = *state_;
  state.landmarks.clear();
  state.gl_calls.clear();
  state.host_surfaces.begin_frame();
  std::vector<Action> actions;
  Controls controls = scene.controls;
  Context context{scene,           controls,       controls.document,   controls.view,  state.interaction,
                  actions,         state.surfaces, state.host_surfaces, state.renderer, state.fonts,
                  state.landmarks, state.gl_calls};

  const ImGuiIO& io = ImGui::GetIO();
  if (length(io.MouseDelta) > 0 || ImGui::IsAnyMouseDown())
    state.interaction.mouse_moved_at = ImGui::GetTime();
  if (!state.computing || scene.controls.playing || scene.controls.repeat || scene.camera)
    state.interaction.computing_since = ImGui::GetTime();
  state.computing = scene.preview.computing;
  // All that one drag does, or one field that is being typed in, is one step to undo.
  const bool dragging =
      ImGui::IsMouseDown(ImGuiMouseButton_Left) || ImGui::IsMouseReleased(ImGuiMouseButton_Left);
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) || (!dragging && !io.WantTextInput))
    state.gesture = state.gesture % 1'000'000'000 + 1;
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) state.interaction.flash.clear();
  drop_stale_tool(context, std::exchange(state.file, scene.controls.input) != scene.controls.input);
  const std::string old_flash = state.interaction.flash;
  handle_shortcuts(context);

  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(io.DisplaySize);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, menu_bar_padding());
  ImGui::Begin("KernelScope", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_MenuBar |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse |
                   ImGuiWindowFlags_NoBackground);
  ImGui::PopStyleVar(4);
  draw_menu_bar(context);
  lay_out(context, state.probe);
  draw_ruler_question(context);
  draw_question(context);
  draw_file_browser(context);
  draw_help(context);
  ImGui::End();

  if (state.interaction.flash != old_flash) state.interaction.flash_until = ImGui::GetTime() + 3;
  if (controls != scene.controls)
    actions.insert(actions.begin(), SetControls{std::move(controls), state.gesture});
  return actions;
}

bool Gui::is_listing() const {
  return state_->interaction.browser.is_open && state_->interaction.browser.lister.running();
}

std::optional<double> Gui::seconds_until_change() const {
  if (is_listing()) return 0.05;
  for (const double due : {state_->interaction.mouse_moved_at + tooltip_delay,
                           state_->computing ? state_->interaction.computing_since + busy_delay : 0}) {
    if (due > ImGui::GetTime()) return due - ImGui::GetTime();
  }
  return std::nullopt;
}

}  // namespace ks::ui
