#include "ui/interface.h"

#include <algorithm>
#include <utility>

#include "ui/panels/panels.h"
#include "ui/shortcuts.h"
#include "ui/tracking/tracking.h"
#include "ui/widgets/widgets.h"
#include "ui/window.h"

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

constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

struct Tab {
  const char* title;
  const char* help;
  void (*draw)(Context&);
  bool only_for_tracking = false;
};

// In the order of PlotTab.
constexpr std::array<Tab, 4> tabs{{
    {"Timing", "The time of each run, as you work", draw_timing},
    {"Compare variants", "Time all variants of this operation against each other", draw_comparison},
    {"Wall motion", "Area, strain and thickness over time", draw_wall_motion, true},
    {"Distance", "How far these tracks are from another tracker's", draw_distance, true},
}};

void draw_plots(Context& context) {
  Rect area = remaining_area();
  const auto offered = [&](std::size_t index) {
    return !tabs.at(index).only_for_tracking || context.controls.tracking();
  };
  const auto wanted = static_cast<std::size_t>(context.look.plot_tab);
  const std::size_t open = offered(wanted) ? wanted : 0;
  // With little room beside the inspector, the result's own plot matters more than the times.
  const bool narrow = area.width() < em(44);
  const bool inspecting = context.look.side_panel == SidePanel::inspector && !context.controls.tracking();
  if (open == 0 && inspecting && (narrow || context.shown_as<LabelMap>() != nullptr)) {
    draw_details(context);
    return;
  }
  if (open == 0 && !narrow) {
    const Rect details = area.cut_right(std::round(area.width() * 0.36F));
    area.cut_right(em(1.2F));
    panel("details", details, {0, 0}, fixed, [&] { draw_details(context); });
  }
  panel("times", area, {0, 0}, fixed, [&] {
    for (std::size_t i = 0; i < tabs.size() && offered(i); ++i) {
      if (i > 0) ImGui::SameLine();
      if (tab(context, tabs[i].title, i == open, tabs[i].help))
        context.look.plot_tab = static_cast<PlotTab>(i);
    }
    tabs[open].draw(context);
  });
}

void lay_out_columns(Context& context, Rect& area, Rect& side) {
  Preferences& preferences = context.controls.preferences;
  const float widest = std::round(0.3F * area.width());
  // A narrow window has room for one column beside the pictures.
  if (context.shows_controls() && (context.look.side_panel == SidePanel::none || area.width() >= em(66))) {
    const Rect controls = area.cut_left(std::max(std::min(em(preferences.controls_width), widest), em(13)));
    panel("controls", controls, {em(0.85F), em(0.7F)}, 0, [&] { draw_controls(context); });
    if (const auto x = splitter("controls width", area.cut_left(em(0.3F))))
      preferences.controls_width = std::clamp(*x / em(1), 13.0F, 24.0F);
  }
  if (context.look.side_panel != SidePanel::none) {
    side = area.cut_right(std::min(em(preferences.side_width), std::round(0.5F * area.width())));
    if (const auto x = splitter("side width", area.cut_right(em(0.3F))))
      preferences.side_width = std::clamp((side.max.x - *x) / em(1), 17.0F, 40.0F);
  }
}

// A sweep needs their room, and a lesson shows those that its step is about even if they are hidden.
bool shows_plots(const Context& context) {
  const Look& look = context.look;
  const bool taught =
      context.scene.lesson && (look.plot_tab != PlotTab::timing || look.regions[1] || look.lit_code);
  return look.swept_field.empty() && (context.shows_plots() || taught);
}

void lay_out(Context& context, std::string& probe) {
  Preferences& preferences = context.controls.preferences;
  Rect area = remaining_area();
  area.max = ImGui::GetIO().DisplaySize;
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const Rect status = area.cut_bottom(em(1.7F));
  canvas.AddRectFilled(status.min - vec(0, 1), {status.max.x, status.min.y}, colour::line);
  canvas.AddRectFilled(area.min, {area.max.x, area.min.y + 1}, colour::line);
  area.cut_top(1);
  area.cut_bottom(1);

  const std::optional<OpenLesson>& lesson = context.scene.lesson;
  if (lesson) {
    const ImVec2 padding{em(0.85F), em(0.45F)};
    const float height = lesson_height(*lesson, area.width() - 2 * padding.x) + 2 * padding.y + 2;
    const Rect strip = area.cut_top(std::round(std::min(height, 0.4F * area.height())));
    panel("lesson", strip, padding, 0, [&] { draw_lesson(context, *lesson); });
    const Rect rule = area.cut_top(1);
    canvas.AddRectFilled(rule.min, rule.max, colour::accent);
  }
  Rect side;
  lay_out_columns(context, area, side);
  const bool show_plots = shows_plots(context);
  Rect plots;
  if (show_plots) {
    // Six variants need more room than a few curves do.
    const bool tall = context.look.plot_tab == PlotTab::variants;
    const float usual = std::clamp((tall ? 0.45F : 0.29F) * area.height(), em(12.5F), em(tall ? 22 : 17));
    const float wanted = preferences.plots_height > 0 ? em(preferences.plots_height) : usual;
    plots = area.cut_bottom(std::round(std::min(wanted, 0.6F * area.height())));
    if (const auto y = splitter("plots height", area.cut_bottom(em(0.3F))))
      preferences.plots_height = std::max((plots.max.y - *y) / em(1), 11.0F);
  }
  if (context.scene.is_clip()) {
    panel("transport", area.cut_bottom(em(context.controls.tracking() ? 4.4F : 2.4F)), {em(0.75F), em(0.45F)},
          fixed, [&] { draw_transport(context); });
  }
  panel("pictures", area, {0, 0}, fixed, [&] { draw_viewports(context); });
  // These come after the pictures, which find the pixel under the cursor.
  if (side.width() > 0 && context.look.side_panel != SidePanel::none)
    panel("side", side, {em(0.6F), em(0.7F)}, 0, [&] { draw_side_panel(context); });
  if (show_plots) panel("plots", plots, {em(0.75F), em(0.25F)}, fixed, [&] { draw_plots(context); });
  probe = describe_hovered(context);
  panel("status", status, {em(0.85F), em(0.3F)}, fixed, [&] { draw_status_bar(context, probe); });
  if (!context.scene.question) draw_notice(context, area);
}

// What was begun on one picture means nothing on another, or after the tool's panel has gone.
void drop_stale_tool(const Context& context, bool new_file) {
  ViewState& view = context.view;
  const bool for_codes = view.tool == Tool::region_a || view.tool == Tool::region_b;
  if (new_file || (for_codes == context.controls.tracking() && view.tool != Tool::crop))
    view.take_up(Tool::none);
  const bool released =
      !ImGui::IsMouseDown(ImGuiMouseButton_Left) && !ImGui::IsMouseReleased(ImGuiMouseButton_Left);
  if (new_file || released) view.point_drag.reset();
  if (new_file) view.last_hovered.reset();
}

}  // namespace

struct Interface::State {
  Fonts fonts{};
  float scale = 0;
  bool light = false;
  ViewState view{};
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

Interface::Interface() : state_(std::make_unique<State>()) {}

Interface::~Interface() = default;

Surfaces& Interface::surfaces() {
  return state_->surfaces;
}
const Landmarks& Interface::landmarks() const {
  return state_->landmarks;
}
const std::string& Interface::probe() const {
  return state_->probe;
}

bool Interface::restyle(const Scene& scene, Window& window) {
  State& state = *state_;
  window.set_full_screen(state.view.projector);
  const Preferences& preferences = scene.controls.preferences;
  // On a projector, the type takes the same share of any screen.
  constexpr float projected_height = 680;
  const float base = state.view.projector ? std::max(ImGui::GetIO().DisplaySize.y / projected_height, 1.15F)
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

std::vector<Action> Interface::draw(const Scene& scene) {
  State& state = *state_;
  state.landmarks.clear();
  state.gl_calls.clear();
  state.host_surfaces.begin_frame();
  std::vector<Action> actions;
  Controls controls = scene.controls;
  Context context{scene,          controls,    controls.document, controls.look,
                  state.view,     actions,     state.surfaces,    state.host_surfaces,
                  state.renderer, state.fonts, state.landmarks,   state.gl_calls};

  const ImGuiIO& io = ImGui::GetIO();
  if (length(io.MouseDelta) > 0 || ImGui::IsAnyMouseDown()) state.view.mouse_moved_at = ImGui::GetTime();
  if (!state.computing || scene.controls.playing || scene.controls.repeat)
    state.view.computing_since = ImGui::GetTime();
  state.computing = scene.computing;
  // All that one drag does, or one field that is being typed in, is one step to undo.
  const bool dragging =
      ImGui::IsMouseDown(ImGuiMouseButton_Left) || ImGui::IsMouseReleased(ImGuiMouseButton_Left);
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) || (!dragging && !io.WantTextInput))
    state.gesture = state.gesture % 1'000'000'000 + 1;
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) state.view.flash.clear();
  drop_stale_tool(context, std::exchange(state.file, scene.controls.input) != scene.controls.input);
  const std::string old_flash = state.view.flash;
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

  if (state.view.flash != old_flash) state.view.flash_until = ImGui::GetTime() + 3;
  if (controls != scene.controls)
    actions.insert(actions.begin(), SetControls{std::move(controls), state.gesture});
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
