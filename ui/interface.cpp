#include "ui/interface.h"

#include <algorithm>
#include <utility>

#include "ui/panels/panels.h"
#include "ui/shortcuts.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

void panel(const char* name, const Rect& area, ImVec2 padding, ImGuiWindowFlags flags,
           const std::function<void()>& draw) {
  ImGui::SetCursorScreenPos(area.min);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  const bool visible =
      ImGui::BeginChild(name, area.size(), false, flags | ImGuiWindowFlags_AlwaysUseWindowPadding);
  ImGui::PopStyleVar();
  if (visible) draw();
  ImGui::EndChild();
}

// A line that can be dragged. Returns where to, along its short side.
std::optional<float> splitter(const char* name, const Rect& area) {
  const bool upright = area.height() > area.width();
  ImGui::SetCursorScreenPos(area.min);
  ImGui::InvisibleButton(name, area.size());
  const bool in_use = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (in_use) ImGui::SetMouseCursor(upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  Rect line = area;
  line = upright ? line.cut_right(1) : line.cut_top(1);
  ImGui::GetWindowDrawList()->AddRectFilled(line.min, line.max, in_use ? colour::accent : colour::line);
  if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) return std::nullopt;
  return upright ? ImGui::GetMousePos().x : ImGui::GetMousePos().y;
}

void draw_plots(Context& context) {
  Rect area = remaining_area();
  ViewState& view = context.view;
  constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
  const bool comparing = view.comparing;
  if (!comparing) {
    const Rect details = area.cut_right(std::round(area.width() * 0.36F));
    area.cut_right(em(1.2F));
    panel("details", details, {0, 0}, fixed, [&] { draw_details(context); });
  }
  panel("times", area, {0, 0}, fixed, [&] {
    if (tab(context, "Timing", !view.comparing, "The time of each run, as you work")) view.comparing = false;
    ImGui::SameLine();
    if (tab(context, "Compare variants", view.comparing,
            "Time all variants of this operation against each other")) {
      view.comparing = true;
    }
    (comparing ? draw_comparison : draw_timing)(context);
  });
}

void lay_out(Context& context, std::string& probe) {
  constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
  ViewState& view = context.view;
  Rect area = remaining_area();
  area.max = ImGui::GetIO().DisplaySize;
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const Rect status = area.cut_bottom(em(1.7F));
  canvas.AddRectFilled(status.min - vec(0, 1), {status.max.x, status.min.y}, colour::line);
  canvas.AddRectFilled(area.min, {area.max.x, area.min.y + 1}, colour::line);
  area.cut_top(1);
  area.cut_bottom(1);

  if (view.show_controls) {
    const Rect controls = area.cut_left(em(view.controls_width));
    panel("controls", controls, {em(0.85F), em(0.7F)}, 0, [&] { draw_controls(context); });
    if (const auto x = splitter("controls width", area.cut_left(em(0.3F))))
      view.controls_width = std::clamp(*x / em(1), 13.0F, 24.0F);
  }
  Rect plots;
  if (view.show_plots) {
    const float wanted =
        view.plots_height > 0 ? em(view.plots_height) : std::clamp(0.29F * area.height(), em(12.5F), em(17));
    plots = area.cut_bottom(std::round(std::min(wanted, 0.7F * area.height())));
    if (const auto y = splitter("plots height", area.cut_bottom(em(0.3F))))
      view.plots_height = std::max((plots.max.y - *y) / em(1), 11.0F);
  }
  if (context.scene.is_clip()) {
    panel("transport", area.cut_bottom(em(2.4F)), {em(0.75F), em(0.45F)}, fixed,
          [&] { draw_transport(context); });
  }
  panel("pictures", area, {0, 0}, fixed, [&] { draw_viewports(context); });
  // These two come after the pictures, which find the pixel under the cursor.
  if (view.show_plots) panel("plots", plots, {em(0.75F), em(0.25F)}, fixed, [&] { draw_plots(context); });
  probe = describe_hovered(context);
  panel("status", status, {em(0.85F), em(0.3F)}, fixed, [&] { draw_status_bar(context, probe); });
  draw_notice(context, area);
}

}  // namespace

struct Interface::State {
  Fonts fonts;
  ViewState view{};
  Surfaces surfaces{};
  PictureRenderer renderer{};
  Landmarks landmarks{};
  std::deque<std::function<void()>> gl_calls{};
  std::string probe{};
  bool computing = false;
  int saved_opened = 0;
};

Interface::Interface(float scale) : state_(std::make_unique<State>(State{.fonts = apply_theme(scale)})) {}

Interface::~Interface() = default;

Surfaces& Interface::surfaces() {
  return state_->surfaces;
}
const Landmarks& Interface::landmarks() const {
  return state_->landmarks;
}
float Interface::zoom() const {
  return state_->view.camera.zoom;
}
const std::string& Interface::probe() const {
  return state_->probe;
}

std::vector<Action> Interface::draw(const Scene& scene) {
  State& state = *state_;
  state.landmarks.clear();
  state.gl_calls.clear();
  std::vector<Action> actions;
  Controls controls = scene.controls;
  Context context{scene,          controls,    state.view,      actions,       state.surfaces,
                  state.renderer, state.fonts, state.landmarks, state.gl_calls};

  const ImGuiIO& io = ImGui::GetIO();
  if (length(io.MouseDelta) > 0 || ImGui::IsAnyMouseDown()) state.view.mouse_moved_at = ImGui::GetTime();
  if (!state.computing || scene.controls.playing || scene.controls.repeat)
    state.view.computing_since = ImGui::GetTime();
  state.computing = scene.computing;
  if (std::exchange(state.saved_opened, scene.comparison.saved_opened) < scene.comparison.saved_opened) {
    state.view.comparing = state.view.show_plots = true;
  }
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
  draw_file_browser(context);
  draw_help(context);
  ImGui::End();

  if (controls != scene.controls) actions.insert(actions.begin(), SetControls{std::move(controls)});
  return actions;
}

std::optional<double> Interface::seconds_until_change() const {
  // A held key or button repeats.
  const bool key_held = std::ranges::count(ImGui::GetIO().KeysDown, true) > 0;
  if (key_held || ImGui::IsAnyMouseDown()) return 0.03;
  for (const double due : {state_->view.mouse_moved_at + tooltip_delay,
                           state_->computing ? state_->view.computing_since + busy_delay : 0}) {
    if (due > ImGui::GetTime()) return due - ImGui::GetTime();
  }
  return std::nullopt;
}

}  // namespace ks::ui
