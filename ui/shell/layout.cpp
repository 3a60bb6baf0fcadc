#include "ui/shell/layout.h"

#include "ui/gallery/gallery.h"
#include "ui/lessons/lessons.h"
#include "ui/panels/panels.h"
#include "ui/widgets/widgets.h"
#include "ui/workbench/workbench.h"

namespace ks::ui {
namespace {

// The pictures' least shares of the window: as an operation opens, and on a projector beside one panel.
constexpr float opening_share = 0.6F;
constexpr float projected_share = 0.45F;

float area_for_share(float share) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  return share * screen.x * screen.y;
}

void draw_rule(const Rect& rule, ImU32 colour = colour::line) {
  ImGui::GetWindowDrawList()->AddRectFilled(rule.min, rule.max, colour);
}

// A line that can be dragged. Returns the position that it is dragged to, along its short side.
std::optional<float> splitter(const char* name, const Rect& area) {
  const bool upright = area.height() > area.width();
  ImGui::SetCursorScreenPos(area.min);
  ImGui::InvisibleButton(name, area.size());
  const bool in_use = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (in_use) ImGui::SetMouseCursor(upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  Rect line = area;
  draw_rule(upright ? line.cut_right(1) : line.cut_top(1), in_use ? colour::accent : colour::line);
  if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) return std::nullopt;
  return upright ? ImGui::GetMousePos().x : ImGui::GetMousePos().y;
}

bool points_into(const Context& context, Pointer::Place place) {
  return context.interaction.lesson.pointer.needs(place);
}

void lay_out_lesson(Context& context, const OpenLesson& lesson, Rect& area) {
  const bool projects = context.interaction.projector;
  const ImVec2 padding{em(projects ? 0.5F : 0.85F), em(projects ? 0.2F : 0.45F)};
  float& height = context.interaction.lesson.height;
  const Rect strip = area.cut_top(std::round(std::clamp(height + padding.y, em(2), 0.5F * area.height())));
  context.mark("lesson", strip);
  panel("lesson", strip, padding, height + padding.y > strip.height() + 1 ? 0 : no_scrolling, [&] {
    lesson.is_edited ? draw_lesson_editor(context, lesson) : draw_lesson(context, lesson);
    height = ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y;
  });
  draw_rule(area.cut_top(1), colour::accent);
}

void lay_out_controls(Context& context, Rect& area) {
  Preferences& preferences = context.controls.preferences;
  const float widest = std::round(0.3F * area.width());
  const Rect controls = area.cut_left(std::max(std::min(em(preferences.controls_width), widest), em(13)));
  context.mark("controls", controls);
  panel("controls", controls, {em(0.85F), em(0.7F)}, 0, [&] {
    if (context.interaction.lesson.is_new_step) ImGui::SetScrollY(0);
    draw_controls(context);
  });
  if (const auto x = splitter("controls width", area.cut_left(em(0.3F))))
    preferences.controls_width = std::clamp(*x / em(1), 13.0F, 24.0F);
}

// On a projector, a lesson's text stands over the editor alone. Across the whole screen, it would leave
// either the code or the pictures too narrow.
bool has_lesson_over_editor(const Context& context) {
  return context.interaction.projector && context.controls.edits_kernel() && context.scene.lesson &&
         !context.scene.lesson->is_edited;
}

// The editor needs the controls' room, unless the window is wide.
void lay_out_workbench(Context& context, Rect& area) {
  context.interaction.has_controls_in_tab = area.width() < em(104);
  const bool has_controls = context.shows_controls() && !context.interaction.has_controls_in_tab;
  if (has_controls) lay_out_controls(context, area);
  if (!context.controls.edits_kernel()) return;
  const Rect both = area;
  Interaction& interaction = context.interaction;
  float& share = interaction.projector ? interaction.projected_editor_share : interaction.editor_share;
  Rect column = area.cut_left(std::round(share * both.width()));
  if (context.scene.lesson && has_lesson_over_editor(context))
    lay_out_lesson(context, *context.scene.lesson, column);
  panel("workbench", column, {0, 0}, no_scrolling, [&] { draw_workbench(context, has_controls); });
  if (const auto x = splitter("editor width", area.cut_left(em(0.3F))))
    share = std::clamp((*x - both.min.x) / both.width(), 0.25F, 0.75F);
}

// A lesson shows the plots that its step is about even if they are hidden.
bool teaches_plots(const Context& context) {
  const ViewSettings& view = context.view;
  return context.scene.lesson && (view.plot_tab != PlotTab::timing || view.regions[1] || view.lit_code ||
                                  points_into(context, Pointer::Place::plots));
}

// A sweep needs the plots' room, unless they show its accuracy.
bool shows_plots(const Context& context) {
  const ViewSettings& view = context.view;
  const bool classifies = view.plot_tab == PlotTab::classify && context.controls.shown().gives_descriptor();
  return !context.controls.edits_kernel() && (view.swept_field.empty() || classifies) &&
         (context.shows_plots() || teaches_plots(context));
}

struct Columns {
  bool has_controls = false;
  Rect side{};
};

Columns lay_out_columns(Context& context, Rect& area) {
  context.interaction.has_controls_in_tab = false;
  if (context.controls.edits_kernel()) {
    lay_out_workbench(context, area);
    return {true};
  }
  context.interaction.types_code = false;
  Preferences& preferences = context.controls.preferences;
  const bool projects = context.interaction.projector;
  // A projector has room for one panel, and a narrow window for one column beside the pictures.
  const bool has_side = context.view.side_panel != SidePanel::none && !(projects && shows_plots(context));
  Columns columns{points_into(context, Pointer::Place::controls) ||
                  (context.shows_controls() && (!has_side || projects || area.width() >= em(66)))};
  if (columns.has_controls) lay_out_controls(context, area);
  if (context.view.side_panel == SidePanel::none || !has_side) return columns;
  float widest = 0.5F * area.width();
  if (projects)
    widest = std::max(area.width() - area_for_share(projected_share) / (area.height() - em(2.4F)) - em(0.3F),
                      em(15));
  columns.side = area.cut_right(std::floor(std::min(em(preferences.side_width), widest)));
  if (const auto x = splitter("side width", area.cut_right(em(0.3F))))
    preferences.side_width = std::clamp((columns.side.max.x - *x) / em(1), 17.0F, 40.0F);
  return columns;
}

// Six variants, or a confusion matrix, need more room than a few curves do.
bool is_table(PlotTab tab) {
  return tab == PlotTab::variants || tab == PlotTab::classify;
}

// The height of the plots when `below` is taken from the pictures too; nothing if they are folded.
std::optional<float> plots_height(const Context& context, const Rect& area, float below) {
  const Interaction& interaction = context.interaction;
  const ViewSettings& view = context.view;
  if (interaction.folded_tab == view.plot_tab) return std::nullopt;
  const float room = area.height();
  const bool tall = is_table(view.plot_tab);
  if (interaction.projector && view.plot_tab == PlotTab::classify)
    return std::max(room - below - em(0.3F) - std::ceil(area_for_share(projected_share) / area.width()),
                    em(10));
  // In a lesson, a table is what the step is about.
  if (tall && context.scene.lesson) return std::min(0.7F * room, em(26));
  const float most = 0.6F * room;
  if (const float dragged = context.controls.preferences.plots_height; dragged > 0)
    return std::min(em(dragged), most);
  const float usual =
      std::min(std::clamp((tall ? 0.45F : 0.29F) * room, em(12.5F), em(tall ? 22 : 17)), most);
  if (interaction.unfolds_plots || interaction.projector || view.plot_tab != PlotTab::timing ||
      teaches_plots(context))
    return usual;
  if (view.side_panel == SidePanel::inspector && room - below - usual >= em(14)) return usual;
  const float spare = room - below - em(0.3F) - std::ceil(area_for_share(opening_share) / area.width());
  return spare >= em(10) ? std::optional(std::min(usual, spare)) : std::nullopt;
}

struct PlotsArea {
  Rect area{};
  bool folded = false;
};

// On a projector the plots stand beside the pictures, since beneath them they would be too flat to read.
PlotsArea lay_out_plots(Context& context, Rect& area, float below) {
  if (!shows_plots(context) || context.landmarks.contains("source")) return {};
  const std::optional<float> height = plots_height(context, area, below);
  if (!height) {
    const Rect row = area.cut_bottom(em(2));
    draw_rule(area.cut_bottom(1));
    return {row, true};
  }
  if (context.interaction.projector && context.view.plot_tab != PlotTab::classify) {
    const float spare = area.width() - area_for_share(projected_share) / (area.height() - below) - 1;
    const Rect column = area.cut_right(std::floor(std::max(spare, 0.36F * area.width())));
    draw_rule(area.cut_right(1));
    return {column};
  }
  const Rect plots = area.cut_bottom(std::floor(*height));
  if (const auto y = splitter("plots height", area.cut_bottom(em(0.3F))))
    context.controls.preferences.plots_height = std::max((plots.max.y - *y) / em(1), 11.0F);
  return {plots};
}

float transport_height(const Context& context, float room) {
  if (!context.scene.camera && !context.scene.is_clip()) return 0;
  const Interaction& interaction = context.interaction;
  const bool has_map = context.controls.tracking() && !context.scene.camera &&
                       (!interaction.projector || interaction.lesson.pointer.control == "heat map");
  if (!has_map) return em(interaction.projector ? 2.1F : 2.4F);
  const float rows = em(0.4F) * static_cast<float>(point_count(context.scene.reviewed().start));
  return em(2.4F) +
         std::round(interaction.enlarges_heat_map ? std::max(std::min(rows, 0.4F * room), em(2)) : em(2));
}

// What lies between the pictures and the plots.
void lay_out_strips(Context& context, Rect& area, float transport, float folder) {
  if (transport > 0) {
    panel("transport", area.cut_bottom(transport),
          {em(0.75F), em(context.interaction.projector ? 0.3F : 0.45F)}, no_scrolling, [&] {
            context.scene.camera ? draw_camera_bar(context, *context.scene.camera) : draw_transport(context);
          });
  }
  if (folder > 0)
    panel("folder", area.cut_bottom(folder), {em(0.35F), 0}, no_scrolling,
          [&] { draw_folder_strip(context); });
}

void lay_out_warp(Context& context, Rect& area) {
  if (!context.controls.edits_kernel() || context.view.pinned_pixel) context.controls.followed_thread.reset();
  if (!context.controls.follows_warp() || !context.view.swept_field.empty()) return;
  const Rect warp = area.cut_bottom(std::round(
      std::clamp(0.44F * area.height(),
                 std::min(em(context.interaction.projector ? 16 : 14.5F), 0.7F * area.height()), em(24))));
  draw_rule(area.cut_bottom(1));
  panel("warp", warp, {em(0.75F), em(0.35F)}, no_scrolling, [&] { draw_warp_panel(context); });
}

void lay_out_side(Context& context, const Rect& area) {
  context.mark("side", area);
  panel("side", area, {em(0.6F), em(0.7F)}, 0, [&] {
    if (context.interaction.lesson.is_new_step) ImGui::SetScrollY(0);
    draw_side_panel(context);
  });
}

// A parameter that a step points at stands over the pictures' corner while the controls are hidden.
void draw_pointed_field(Context& context, const Rect& pictures) {
  const Field* field = pointed_field(context);
  if (field == nullptr) return;
  ImGui::SetNextWindowPos({pictures.min.x + em(0.5F), pictures.max.y - em(0.5F)}, ImGuiCond_Always, {0, 1});
  ImGui::SetNextWindowSize({em(13), 0});
  ImGui::Begin("pointed", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
  draw_parameter_widget(context, context.controls.current(), *field);
  ImGui::End();
}

// Returns the pictures' area.
Rect lay_out_work(Context& context, Rect area) {
  if (context.scene.lesson && !has_lesson_over_editor(context))
    lay_out_lesson(context, *context.scene.lesson, area);
  if (context.interaction.schedule.source_open && context.view.side_panel == SidePanel::schedule &&
      !context.controls.edits_kernel()) {
    const Rect source = area.cut_bottom(std::round(0.5F * area.height()));
    draw_rule(area.cut_bottom(1));
    context.mark("source", source);
    panel("source", source, {em(0.75F), em(0.25F)}, no_scrolling, [&] { draw_source_panel(context); });
  }
  const Columns columns = lay_out_columns(context, area);
  lay_out_warp(context, area);
  const float transport = transport_height(context, area.height());
  const bool has_folder = has_folder_strip(context.scene) && !context.interaction.projector;
  const float folder = has_folder ? em(transport > 0 ? 2.5F : 3.8F) : 0;
  const PlotsArea plots = lay_out_plots(context, area, transport + folder);
  lay_out_strips(context, area, transport, folder);
  panel("pictures", area, {0, 0}, no_scrolling, [&] { draw_pictures(context); });
  // The side panel and the plots come after the pictures, which find the pixel under the cursor.
  if (columns.side.width() > 0 && context.view.side_panel != SidePanel::none)
    lay_out_side(context, columns.side);
  if (plots.area.width() > 0)
    panel("plots", plots.area, {em(0.75F), em(0.25F)}, no_scrolling,
          [&] { draw_plots(context, plots.folded); });
  if (!columns.has_controls) draw_pointed_field(context, area);
  return area;
}

}  // namespace

bool shows_bars(const Context& context) {
  return !context.interaction.projector || points_into(context, Pointer::Place::bars);
}

void lay_out(Context& context, bool has_bars, std::string& probe) {
  Rect area = remaining_area();
  area.max = ImGui::GetIO().DisplaySize;
  const Rect status = area.cut_bottom(has_bars ? em(1.7F) : 0);
  if (has_bars) {
    draw_rule(area.cut_top(1));
    draw_rule(area.cut_bottom(1));
  }
  if (context.controls.shows_start_page) {
    context.interaction.hovered.reset();
    context.interaction.types_code = false;
    panel("start", area, {em(1.2F), em(0.5F)}, no_scrolling, [&] { draw_start_page(context); });
  } else {
    area = lay_out_work(context, area);
  }
  probe = describe_hovered(context);
  if (has_bars) {
    panel("status", status, {em(0.85F), em(0.3F)}, no_scrolling, [&] { draw_status_bar(context, probe); });
  } else {
    draw_status_overlay(context, area, probe);
  }
  if (!context.scene.question) draw_notice(context, area);
}

}  // namespace ks::ui
