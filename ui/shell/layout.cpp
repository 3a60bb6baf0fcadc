#include "ui/shell/layout.h"

#include "ui/panels/panels.h"
#include "ui/widgets/widgets.h"
#include "ui/workbench/workbench.h"

namespace ks::ui {
namespace {

// A line that can be dragged. Returns the position that it is dragged to, along its short side.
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

void lay_out_controls(Context& context, Rect& area) {
  Preferences& preferences = context.controls.preferences;
  const float widest = std::round(0.3F * area.width());
  const Rect controls = area.cut_left(std::max(std::min(em(preferences.controls_width), widest), em(13)));
  panel("controls", controls, {em(0.85F), em(0.7F)}, 0, [&] { draw_controls(context); });
  if (const auto x = splitter("controls width", area.cut_left(em(0.3F))))
    preferences.controls_width = std::clamp(*x / em(1), 13.0F, 24.0F);
}

// The editor needs the controls' room, unless the window is wide.
void lay_out_workbench(Context& context, Rect& area) {
  const bool has_controls = context.shows_controls() && area.width() >= em(104);
  if (has_controls) lay_out_controls(context, area);
  if (!context.controls.edits_kernel()) return;
  const Rect both = area;
  float& share = context.interaction.editor_share;
  panel("workbench", area.cut_left(std::round(share * both.width())), {0, 0}, no_scrolling,
        [&] { draw_workbench(context, has_controls); });
  if (const auto x = splitter("editor width", area.cut_left(em(0.3F))))
    share = std::clamp((*x - both.min.x) / both.width(), 0.25F, 0.75F);
}

void lay_out_columns(Context& context, Rect& area, Rect& side) {
  if (context.controls.edits_kernel()) return lay_out_workbench(context, area);
  context.interaction.types_code = false;
  Preferences& preferences = context.controls.preferences;
  // A narrow window has room for one column beside the pictures.
  if (context.shows_controls() && (context.view.side_panel == SidePanel::none || area.width() >= em(66)))
    lay_out_controls(context, area);
  if (context.view.side_panel != SidePanel::none) {
    side = area.cut_right(std::min(em(preferences.side_width), std::round(0.5F * area.width())));
    if (const auto x = splitter("side width", area.cut_right(em(0.3F))))
      preferences.side_width = std::clamp((side.max.x - *x) / em(1), 17.0F, 40.0F);
  }
}

// Whether the plots are shown. A sweep needs their room unless they show its accuracy, and a lesson shows the
// plots that its step is about even if they are hidden.
bool shows_plots(const Context& context) {
  const ViewSettings& view = context.view;
  const bool taught = context.scene.lesson && (view.plot_tab != PlotTab::timing || view.regions[1] ||
                                               view.lit_code || context.controls.shown().model());
  const bool classifies = view.plot_tab == PlotTab::classify && context.controls.shown().gives_descriptor();
  return (view.swept_field.empty() || classifies) && (context.shows_plots() || taught);
}

float plots_height(const Context& context, float room) {
  // Six variants need more than a few curves do, and in a lesson they are what the step is about.
  const bool tall = context.view.plot_tab == PlotTab::variants;
  const float most = (tall && context.scene.lesson ? 0.7F : 0.6F) * room;
  if (const float dragged = context.controls.preferences.plots_height; dragged > 0)
    return std::min(em(dragged), most);
  if (tall && context.scene.lesson) return most;
  return std::min(std::clamp((tall ? 0.45F : 0.29F) * room, em(12.5F), em(tall ? 22 : 17)), most);
}

}  // namespace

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
  const bool edits_kernel = context.controls.edits_kernel();
  if (!edits_kernel || context.view.pinned_pixel) context.controls.followed_thread.reset();
  if (context.controls.follows_warp() && context.view.swept_field.empty()) {
    const Rect warp = area.cut_bottom(
        std::round(std::clamp(0.44F * area.height(), std::min(em(14.5F), 0.7F * area.height()), em(24))));
    const Rect rule = area.cut_bottom(1);
    canvas.AddRectFilled(rule.min, rule.max, colour::line);
    panel("warp", warp, {em(0.75F), em(0.35F)}, no_scrolling, [&] { draw_warp_panel(context); });
  }
  const bool show_plots = !edits_kernel && shows_plots(context);
  Rect plots;
  if (show_plots) {
    plots = area.cut_bottom(std::round(plots_height(context, area.height())));
    if (const auto y = splitter("plots height", area.cut_bottom(em(0.3F))))
      preferences.plots_height = std::max((plots.max.y - *y) / em(1), 11.0F);
  }
  if (const std::optional<CameraState>& camera = context.scene.camera) {
    panel("camera", area.cut_bottom(em(2.4F)), {em(0.75F), em(0.45F)}, no_scrolling,
          [&] { draw_camera_bar(context, *camera); });
  } else if (context.scene.is_clip()) {
    panel("transport", area.cut_bottom(em(context.controls.tracking() ? 4.4F : 2.4F)), {em(0.75F), em(0.45F)},
          no_scrolling, [&] { draw_transport(context); });
  }
  panel("pictures", area, {0, 0}, no_scrolling, [&] { draw_pictures(context); });
  // The side panel, the plots and the status bar come after the pictures, which find the pixel under the
  // cursor.
  if (side.width() > 0 && context.view.side_panel != SidePanel::none)
    panel("side", side, {em(0.6F), em(0.7F)}, 0, [&] { draw_side_panel(context); });
  if (show_plots) panel("plots", plots, {em(0.75F), em(0.25F)}, no_scrolling, [&] { draw_plots(context); });
  probe = describe_hovered(context);
  panel("status", status, {em(0.85F), em(0.3F)}, no_scrolling, [&] { draw_status_bar(context, probe); });
  if (!context.scene.question) draw_notice(context, area);
}

}  // namespace ks::ui
