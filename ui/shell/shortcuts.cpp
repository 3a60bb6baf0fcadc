#include "ui/shell/shortcuts.h"

#include <stdexcept>

#include "core/learning/model.h"
#include "ui/model/chain_edits.h"
#include "ui/model/command_text.h"
#include "ui/shell/imgui_version.h"
#include "ui/tracking/tracking.h"
#include "ui/workbench/workbench.h"

namespace ks::ui {
namespace {

void go_to(Context& context, int frame) {
  const int frames = std::max(context.scene.frames(), 1);
  context.controls.playing = false;
  context.controls.frame =
      context.controls.loop ? (frame + frames) % frames : std::clamp(frame, 0, frames - 1);
}

void toggle_play(Context& context) {
  if (context.scene.camera) return context.actions.push_back(Request::freeze);
  Controls& controls = context.controls;
  controls.playing = !controls.playing && context.scene.is_clip();
  if (controls.playing && controls.frame == context.scene.frames() - 1) controls.frame = 0;
}

template <class Enum>
void flip(Enum& value, Enum wanted) {
  value = value == wanted ? Enum{} : wanted;
}

void turn_page(Context& context, int by) {
  if (const std::optional<OpenLesson>& lesson = context.scene.lesson) {
    const int step = static_cast<int>(lesson->step) + by;
    if (step >= 0 && step < std::ssize(lesson->lesson.steps)) context.actions.emplace_back(GoToStep{step});
  } else {
    context.actions.emplace_back(StepThroughFolder{by});
  }
}

// While typing, that is the kernel, unless it lives in a workspace alone.
void save(Context& context) {
  const Operation& operation = context.controls.current().operation();
  if (operation.kernel_file && context.interaction.types_code &&
      (context.scene.saving.workspace.empty() || !context.document.kernel_file(operation).path.empty())) {
    save_kernel(context);
  } else if (context.scene.saving.workspace.empty()) {
    context.interaction.browser.requested = SaveAs{};
  } else {
    context.actions.emplace_back(SaveWorkspace{context.scene.saving.workspace});
  }
}

void toggle_sweep(Context& context) {
  context.view.swept_field = context.view.swept_field.empty() ? first_field_to_sweep(context.controls) : "";
}

void copy_pictures(Context& context) {
  FigureOptions options = context.interaction.figure.options;
  options.of = context.view.swept_field.empty() ? FigureOf::pictures : FigureOf::sweep;
  options.as_shapes = false;
  context.interaction.figure.to_draw = {options};
}

void copy_command_line(Context& context) {
  ImGui::SetClipboardText(command_line_for(context.scene).c_str());
  const bool needs_points = context.controls.tracking() && context.scene.edits.points_file.empty();
  const ModelRef model = context.controls.shown().model();
  context.interaction.flash =
      needs_points ? "Copied. Export the start points as points.csv for it." : "Copied the command line";
  if (model && model->file.empty())
    context.interaction.flash = "Copied. Export the model as model.ksmodel for it.";
}

void toggle_projector(Context& context) {
  Interaction& interaction = context.interaction;
  interaction.projector = !interaction.projector;
  interaction.projects_controls = interaction.projects_plots = false;
  interaction.lesson.pointer = {interaction.lesson.pointer.control};
  if (interaction.projector) interaction.flash = "C: controls   T: plots   Ctrl+K: search   F11: leave";
}

void rescale(Context& context, float step) {
  float& scale = context.controls.preferences.scale;
  scale =
      std::clamp(std::round((scale + step) * 10) / 10, Preferences::least_scale, Preferences::greatest_scale);
}

void take_up_for_tracking(Context& context, Tool tool) {
  if (context.controls.tracking() && context.scene.is_clip()) context.interaction.take_up(tool);
}

// Dismisses one thing for each press of Escape, the most recent kind first.
void back_out(Context& context) {
  ViewSettings& view = context.view;
  if (!context.scene.opening.empty()) {
    context.actions.emplace_back(Request::cancel_opening);
  } else if (context.scene.notice) {
    context.actions.emplace_back(Request::dismiss_notice);
  } else if (context.controls.shows_start_page) {
    context.controls.shows_start_page = false;
  } else if (context.interaction.schedule.source_open && view.side_panel == SidePanel::schedule) {
    context.interaction.schedule.source_open = false;
  } else if (context.interaction.tool != Tool::none) {
    context.interaction.take_up(Tool::none);
  } else if (!view.swept_field.empty()) {
    view.swept_field.clear();
  } else if (view.pinned_pixel || view.lit_code || view.selected_point || context.controls.followed_thread) {
    context.controls.followed_thread.reset();
    view.pinned_pixel.reset();
    view.lit_code.reset();
    view.selected_point.reset();
  } else if (context.interaction.projector) {
    toggle_projector(context);
  }
}

void erase(Context& context) {
  if (context.interaction.clicks.empty()) {
    delete_selected(context);
  } else {
    context.interaction.clicks.pop_back();
  }
}

void undo(Context& context) {
  if (context.interaction.clicks.empty()) {
    context.actions.emplace_back(Edit::undo);
  } else {
    context.interaction.clicks.pop_back();
  }
}

// Moves the pinned pixel with the arrow keys. Returns whether there is a pinned pixel to move.
bool move_pinned_pixel(Context& context) {
  std::optional<Point>& pixel = context.view.pinned_pixel;
  if (!pixel || context.view.side_panel == SidePanel::none || context.controls.edits_kernel() ||
      context.controls.tracking())
    return false;
  const auto axis = [](int less, int more) {
    return static_cast<double>(imgui::key_pressed(more, true)) -
           static_cast<double>(imgui::key_pressed(less, true));
  };
  const Point step{axis(GLFW_KEY_LEFT, GLFW_KEY_RIGHT), axis(GLFW_KEY_UP, GLFW_KEY_DOWN)};
  if (step != Point{} && context.scene.shown)
    pixel = clamped_to(*pixel + step * (ImGui::GetIO().KeyShift ? 8 : 1), context.scene.shown->input.size());
  return step != Point{};
}

bool pressed(const Shortcut& shortcut) {
  const ImGuiIO& io = ImGui::GetIO();
  const std::string_view keys = shortcut.keys;
  const bool is_letter = shortcut.key >= GLFW_KEY_A && shortcut.key <= GLFW_KEY_Z;
  if (keys.starts_with("Ctrl+") != io.KeyCtrl ||
      (is_letter && (keys.find("Shift+") != std::string_view::npos) != io.KeyShift))
    return false;
  constexpr std::array<std::pair<int, int>, 4> twins{{{GLFW_KEY_EQUAL, GLFW_KEY_KP_ADD},
                                                      {GLFW_KEY_MINUS, GLFW_KEY_KP_SUBTRACT},
                                                      {GLFW_KEY_DELETE, GLFW_KEY_BACKSPACE},
                                                      {GLFW_KEY_ENTER, GLFW_KEY_KP_ENTER}}};
  const auto* twin = std::ranges::find(twins, shortcut.key, &std::pair<int, int>::first);
  return imgui::key_pressed(shortcut.key, shortcut.repeats) ||
         (twin != twins.end() && imgui::key_pressed(twin->second, shortcut.repeats));
}

bool works_while_editing(const Shortcut& shortcut) {
  if (shortcut.key >= GLFW_KEY_F1 && shortcut.key <= GLFW_KEY_F12) return true;
  return std::string_view(shortcut.keys).starts_with("Ctrl+") && shortcut.key != GLFW_KEY_Z &&
         shortcut.key != GLFW_KEY_C && shortcut.key != GLFW_KEY_V;
}

ShortcutGroup file_shortcuts() {
  return {
      "Files",
      {{"Ctrl+O", "Open…", GLFW_KEY_O, [](Context& c) { c.interaction.browser.requested = FileKind::any; }},
       {"Ctrl+P", "Open start points…", GLFW_KEY_P,
        [](Context& c) { c.interaction.browser.requested = FileKind::points; }},
       {"Ctrl+S", "Save workspace", GLFW_KEY_S, save},
       {"Ctrl+Shift+S", "Save workspace as…", GLFW_KEY_S,
        [](Context& c) { c.interaction.browser.requested = SaveAs{}; }},
       {"Ctrl+E", "Export the result…", GLFW_KEY_E,
        [](Context& c) {
          c.interaction.browser.requested = c.controls.tracking() ? ExportKind::tracks : ExportKind::picture;
        }},
       {"Ctrl+Shift+E", "Figure…", GLFW_KEY_E, [](Context& c) { c.interaction.figure.requested = true; }},
       {"Ctrl+Shift+C", "Copy the pictures", GLFW_KEY_C, copy_pictures},
       {"Ctrl+V", "Paste a picture", GLFW_KEY_V, [](Context& c) { c.actions.emplace_back(Request::paste); }},
       {"Page Down", "Next step or picture", GLFW_KEY_PAGE_DOWN, [](Context& c) { turn_page(c, 1); }},
       {"Page Up", "Previous step or picture", GLFW_KEY_PAGE_UP, [](Context& c) { turn_page(c, -1); }},
       {"Ctrl+Q", "Quit", GLFW_KEY_Q, [](Context& c) { c.actions.emplace_back(Request::quit); }}}};
}

ShortcutGroup edit_shortcuts() {
  return {"Exploring",
          {{"Ctrl+Z", "Undo", GLFW_KEY_Z, undo, true},
           {"Ctrl+Shift+Z", "Redo", GLFW_KEY_Z, [](Context& c) { c.actions.emplace_back(Edit::redo); }, true},
           {"R", "Reset the parameters", GLFW_KEY_R,
            [](Context& c) { c.controls.current() = c.controls.current().defaults(); }},
           {"Ctrl+C", "Copy as command line", GLFW_KEY_C, copy_command_line},
           {"I", "Inspector", GLFW_KEY_I, [](Context& c) { flip(c.view.side_panel, SidePanel::inspector); }},
           {"K", "Schedule", GLFW_KEY_K, [](Context& c) { flip(c.view.side_panel, SidePanel::schedule); }},
           {"S", "Sweep a parameter", GLFW_KEY_S, toggle_sweep},
           {"B", "Pin as the reference", GLFW_KEY_B,
            [](Context& c) { c.document.reference = {c.controls.shown_chain()}; }},
           {"W", "Wipe", GLFW_KEY_W, [](Context& c) { flip(c.view.layout, Layout::wipe); }},
           {"X", "Difference", GLFW_KEY_X, [](Context& c) { flip(c.view.layout, Layout::difference); }},
           {"Esc", "Let go, or back out", GLFW_KEY_ESCAPE, back_out}}};
}

ShortcutGroup clip_shortcuts() {
  return {"Clips",
          {{"Space", "Play or pause", GLFW_KEY_SPACE, toggle_play},
           {"←", "Previous frame", GLFW_KEY_LEFT, [](Context& c) { go_to(c, c.controls.frame - 1); }, true},
           {"→", "Next frame", GLFW_KEY_RIGHT, [](Context& c) { go_to(c, c.controls.frame + 1); }, true},
           {"Home", "First frame", GLFW_KEY_HOME, [](Context& c) { go_to(c, 0); }},
           {"End", "Last frame", GLFW_KEY_END, [](Context& c) { go_to(c, c.scene.frames() - 1); }},
           {"L", "Loop", GLFW_KEY_L, [](Context& c) { c.controls.loop = !c.controls.loop; }}}};
}

ShortcutGroup tracking_shortcuts() {
  return {
      "Tracking",
      {{"D", "Draw a contour", GLFW_KEY_D, [](Context& c) { take_up_for_tracking(c, Tool::contour); }},
       {"Enter", "End an open contour", GLFW_KEY_ENTER, [](Context& c) { finish_contour(c, false); }},
       {"A", "Add points", GLFW_KEY_A, [](Context& c) { take_up_for_tracking(c, Tool::point); }},
       {"Delete", "Delete the point", GLFW_KEY_DELETE, erase},
       {"N", "Next suspect place", GLFW_KEY_N, [](Context& c) { go_to_suspect(c, false); }, true},
       {"Shift+N", "Previous suspect place", GLFW_KEY_N, [](Context& c) { go_to_suspect(c, true); }, true}}};
}

ShortcutGroup view_shortcuts() {
  return {
      "View",
      {{"F", "Fit", GLFW_KEY_F, [](Context& c) { fit_whole(c.view.viewport); }},
       {"0", "Actual size", GLFW_KEY_0, [](Context& c) { set_zoom(c.view.viewport, 1); }},
       {"+", "Zoom in", GLFW_KEY_EQUAL,
        [](Context& c) { set_zoom(c.view.viewport, c.view.viewport.zoom * 1.5F); }, true},
       {"-", "Zoom out", GLFW_KEY_MINUS,
        [](Context& c) { set_zoom(c.view.viewport, c.view.viewport.zoom / 1.5F); }, true},
       {"G", "Grid", GLFW_KEY_G, [](Context& c) { c.view.grid = !c.view.grid; }},
       {"M", "Next colour map", GLFW_KEY_M,
        [](Context& c) {
          c.view.colour_map = static_cast<ColourMap>((static_cast<std::size_t>(c.view.colour_map) + 1) %
                                                     colour_map_names.size());
        }},
       {"C", "Controls", GLFW_KEY_C, toggle_controls},
       {"T", "Plots", GLFW_KEY_T, [](Context& c) { flip(c.shows_plots(), true); }},
       {"F11", "Projector", GLFW_KEY_F11, toggle_projector},
       {"Ctrl+L", "Light theme", GLFW_KEY_L, [](Context& c) { flip(c.controls.preferences.light, true); }},
       {"Ctrl++", "Larger type", GLFW_KEY_EQUAL, [](Context& c) { rescale(c, 0.1F); }},
       {"Ctrl+-", "Smaller type", GLFW_KEY_MINUS, [](Context& c) { rescale(c, -0.1F); }},
       {"Ctrl+K", "Search the commands", GLFW_KEY_K,
        [](Context& c) { c.interaction.search.requested = true; }},
       {"F1", "Keys and mouse", GLFW_KEY_F1, [](Context& c) { c.interaction.show_help = true; }}}};
}

}  // namespace

std::span<const ShortcutGroup> shortcut_groups() {
  static const std::array all{file_shortcuts(), edit_shortcuts(), clip_shortcuts(), tracking_shortcuts(),
                              view_shortcuts()};
  return all;
}

const Shortcut& shortcut(std::string_view title) {
  for (const ShortcutGroup& group : shortcut_groups()) {
    const auto found = std::ranges::find(group.shortcuts, title, &Shortcut::title);
    if (found != group.shortcuts.end()) return *found;
  }
  throw std::logic_error("there is no such shortcut");
}

std::vector<OperationRef> main_operations(const Registry& operations) {
  std::vector<OperationRef> all;
  std::ranges::copy_if(operations.all(), std::back_inserter(all),
                       [](const OperationRef& each) { return !each->auxiliary && !each->kernel_file; });
  return all;
}

// Whoever picks an operation wants to see it, so it takes the place of the shown stage. A test pattern or
// noise stays.
void choose_operation(Context& context, const OperationRef& operation) {
  Controls& controls = context.controls;
  controls.edited_stage = controls.shown_stage();
  controls.shows_start_page = false;
  if (context.scene.file) controls.showcase(operation, context.scene.file->info.size);
  const bool feeds =
      controls.current().operation().auxiliary ||
      (controls.edited_stage + 1 < context.document.chain.size() && !Parameters(operation).gives_picture());
  feeds ? controls.end_with(operation) : controls.select(operation);
  context.interaction.take_up(Tool::none);
}

void handle_shortcuts(Context& context) {
  const ImGuiIO& io = ImGui::GetIO();
  // Any other key could change which point, or which frame, is being corrected.
  if (context.interaction.point_drag) {
    if (imgui::key_pressed(GLFW_KEY_ESCAPE)) context.interaction.point_drag.reset();
    return;
  }
  if (io.WantTextInput || io.KeyAlt || context.interaction.lesson.picks_control ||
      ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) || move_pinned_pixel(context))
    return;
  for (const ShortcutGroup& group : shortcut_groups()) {
    for (const Shortcut& each : group.shortcuts) {
      if (!pressed(each)) continue;
      context.interaction.flash.clear();
      each.run(context);
    }
  }
  if (io.KeyCtrl && imgui::key_pressed(GLFW_KEY_Y, true)) shortcut("Redo").run(context);
  int key = GLFW_KEY_1;
  for (const OperationRef& operation : main_operations(context.scene.operations)) {
    if (key <= GLFW_KEY_9 && imgui::key_pressed(key) && !io.KeyCtrl) choose_operation(context, operation);
    ++key;
  }
}

void handle_shortcuts_while_editing(Context& context) {
  if (ImGui::GetIO().KeyAlt) return;
  for (const ShortcutGroup& group : shortcut_groups()) {
    for (const Shortcut& each : group.shortcuts) {
      if (works_while_editing(each) && pressed(each)) each.run(context);
    }
  }
}

}  // namespace ks::ui
