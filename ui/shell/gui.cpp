#include "ui/shell/gui.h"

#include <algorithm>
#include <utility>

#include "core/base/error.h"
#include "ui/figures/figures.h"
#include "ui/lessons/lessons.h"
#include "ui/menus/commands.h"
#include "ui/panels/panels.h"
#include "ui/pictures/pixel_overlays.h"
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

// On a projector, the type takes the same share of any screen: at 720p, lines of 24 px, and a lesson's text
// in type of 24 px.
FontSizes font_sizes_for(const Controls& controls, float monitor_scale, bool projects) {
  const ImVec2 room = ImGui::GetIO().DisplaySize;
  constexpr float projected_height = 480;
  float scale = (projects ? room.y / projected_height : monitor_scale) * controls.preferences.scale;
  // The layout needs the room of the smallest window.
  if (room.x > 0) scale = std::min(scale, std::max(std::min(room.x / 800, room.y / projected_height), 1.0F));
  const float regular = std::round(16 * scale);
  if (!projects) return {regular, std::round(regular * 14 / 16), regular};
  return {regular, regular, std::round(regular / type_size(1, false))};
}

void draw_panels(Context& context, std::string& probe) {
  const bool has_bars = shows_bars(context);
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, menu_bar_padding());
  ImGui::Begin("KernelScope", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   (has_bars ? ImGuiWindowFlags_MenuBar : 0) | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBackground);
  ImGui::PopStyleVar(4);
  if (has_bars) draw_menu_bar(context);
  lay_out(context, has_bars, probe);
  pick_control(context);
  draw_command_search(context);
  draw_figure_dialog(context);
  draw_ruler_question(context);
  draw_question(context);
  draw_file_browser(context);
  draw_help(context);
  ImGui::End();
}

SaveFigure figure_for(const Context& context, const FigureRequest& request) {
  try {
    return {std::make_shared<const Figure>(draw_figure(context, request.options)), request.path};
  } catch (const std::exception& error) {
    return {.figure = nullptr, .problem = message_of(error)};
  }
}

}  // namespace

struct Gui::State {
  FontLibrary library{};
  Fonts fonts{};
  FontSizes font_sizes{.regular = 0};
  bool light = false;
  Interaction interaction{};
  Surfaces surfaces{};
  SurfaceCache host_surfaces{};
  PictureRenderer renderer{};
  Landmarks landmarks{};
  std::deque<ShaderLayer> gl_calls{};
  std::string probe{};
  std::vector<ThumbnailOf> asked_thumbnails{};
  bool computing = false;
  bool lesson_moved = false;  // its strip has a new height, or its control is being brought into view
  int gesture = 0;
  std::filesystem::path file{};

  Context context_for(const Scene& scene, Controls& controls, std::vector<Action>& actions) {
    return {scene,    controls,      controls.document, controls.view, interaction, actions,
            surfaces, host_surfaces, renderer,          fonts,         landmarks,   gl_calls};
  }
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
  const FontSizes sizes = font_sizes_for(scene.controls, window.scale(), state.interaction.projector);
  if (sizes == state.font_sizes && preferences.light == state.light && !state.library.is_outdated())
    return false;
  apply_theme(sizes.regular / 16, state.light = preferences.light);
  state.fonts = state.library.load(state.font_sizes = sizes);
  window.reload_fonts();
  return true;
}

Figure Gui::figure(const Scene& scene, const FigureOptions& options) {
  std::vector<Action> ignored;
  Controls controls = scene.controls;
  return draw_figure(state_->context_for(scene, controls, ignored), options);
}

std::vector<Action> Gui::draw(const Scene& scene) {
  State& state = *state_;
  state.landmarks.clear();
  state.gl_calls.clear();
  state.host_surfaces.begin_frame();
  std::vector<Action> actions;
  Controls controls = scene.controls;
  Context context = state.context_for(scene, controls, actions);
  state.interaction.thumbnails.clear();

  const ImGuiIO& io = ImGui::GetIO();
  if (length(io.MouseDelta) > 0 || ImGui::IsAnyMouseDown())
    state.interaction.mouse_moved_at = ImGui::GetTime();
  if (!state.computing || scene.keeps_running()) state.interaction.computing_since = ImGui::GetTime();
  state.computing = scene.preview.computing;
  // All that one drag does, or one field that is being typed in, is one step to undo.
  const bool dragging =
      ImGui::IsMouseDown(ImGuiMouseButton_Left) || ImGui::IsMouseReleased(ImGuiMouseButton_Left);
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) || (!dragging && !io.WantTextInput))
    state.gesture = state.gesture % 1'000'000'000 + 1;
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) state.interaction.flash.clear();
  drop_stale_tool(context, std::exchange(state.file, scene.controls.input) != scene.controls.input);
  const std::string old_flash = state.interaction.flash;
  follow_lesson(context);
  const float lesson_height = state.interaction.lesson.height;
  finish_pixel_click(context);
  handle_shortcuts(context);
  // A key that changes the work or its view asks to see that.
  if (controls.document != scene.controls.document || controls.view != scene.controls.view)
    controls.shows_start_page = false;
  draw_panels(context, state.probe);

  const Pointer& pointer = state.interaction.lesson.pointer;
  state.lesson_moved = state.interaction.lesson.height != lesson_height || pointer.frames_to_reveal > 0 ||
                       (pointer.is_sought() && !state.computing && scene.opening.empty() &&
                        !scene.training.progress && scene.shown);
  if (const std::optional<FigureRequest> request =
          std::exchange(state.interaction.figure.to_draw, std::nullopt))
    actions.emplace_back(figure_for(context, *request));
  if (state.interaction.thumbnails != state.asked_thumbnails)
    actions.emplace_back(ShowThumbnails{state.asked_thumbnails = state.interaction.thumbnails});
  if (state.interaction.flash != old_flash) state.interaction.flash_until = ImGui::GetTime() + 3;
  if (controls != scene.controls)
    actions.insert(actions.begin(), SetControls{std::move(controls), state.gesture});
  return actions;
}

bool Gui::is_busy() const {
  const Interaction& interaction = state_->interaction;
  return (interaction.browser.is_open && interaction.browser.lister.running()) ||
         state_->library.is_outdated() || state_->lesson_moved || interaction.pixel_click;
}

std::optional<double> Gui::seconds_until_change() const {
  if (is_busy()) return 0.02;
  for (const double due : {state_->interaction.mouse_moved_at + tooltip_delay,
                           state_->computing ? state_->interaction.computing_since + busy_delay : 0,
                           state_->interaction.projector ? state_->interaction.flash_until : 0}) {
    if (due > ImGui::GetTime()) return due - ImGui::GetTime();
  }
  return std::nullopt;
}

}  // namespace ks::ui
