#include <fmt/core.h>

#include <numeric>
#include <utility>

#include "ui/model/chain_edits.h"
#include "ui/panels/panels.h"
#include "ui/shell/shortcuts.h"
#include "ui/widgets/widgets.h"
#include "ui/workbench/workbench.h"

namespace ks::ui {
namespace {

bool item(const Context& context, const char* title, bool enabled = true, const char* keys = nullptr,
          bool ticked = false) {
  const bool chosen = ImGui::MenuItem(title, keys, ticked, enabled);
  context.mark(std::string("menu ") + title);
  return chosen;
}

void shortcut_item(Context& context, const char* title, bool enabled = true, bool ticked = false) {
  if (item(context, title, enabled, shortcut(title).keys, ticked)) shortcut(title).run(context);
}

void menu(Context& context, const char* title, void (*draw_items)(Context&)) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  context.mark(title, {corner, corner + vec(width_of(title) + em(0.5F), ImGui::GetFrameHeight())});
  if (!ImGui::BeginMenu(title)) return;
  draw_items(context);
  close_popup_on_escape();
  ImGui::EndMenu();
}

bool submenu(const Context& context, const char* title, bool enabled = true) {
  context.mark(std::string("menu ") + title, remaining_area().cut_top(ImGui::GetTextLineHeight()));
  return ImGui::BeginMenu(title, enabled);
}

void recent_items(Context& context) {
  int number = 0;
  for (const std::filesystem::path& path : context.controls.preferences.recent_files) {
    const std::string name =
        shortened((path.has_filename() ? path : path.parent_path()).filename().string(), em(22));
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    // The name is drawn apart, because ImGui would cut a label at "##".
    if (ImGui::Selectable(fmt::format("##{}", number++).c_str(), false, 0,
                          {std::max(width_of(name), em(12)), 0}))
      context.actions.emplace_back(OpenFiles{{path}});
    context.mark("recent " + name);
    tooltip(context, path.string());
    text_at(corner, {0, 0}, name, colour::text);
  }
}

void camera_items(Context& context) {
  constexpr int offered = 6;
  for (int number = 0; number < offered; ++number) {
    if (item(context, fmt::format("Turn on camera {}", number).c_str()))
      context.actions.emplace_back(TurnOnCamera{std::to_string(number)});
  }
  ImGui::Separator();
  if (item(context, "Turn off", context.scene.camera.has_value()))
    context.actions.emplace_back(Request::turn_off_camera);
}

void file_menu(Context& context) {
  const Scene& scene = context.scene;
  Browser& browser = context.interaction.browser;
  shortcut_item(context, "Open…");
  if (submenu(context, "Open recent", !context.controls.preferences.recent_files.empty())) {
    recent_items(context);
    ImGui::EndMenu();
  }
  shortcut_item(context, "Open start points…", scene.is_clip());
  if (item(context, "Open a result to compare…", scene.file.has_value()))
    browser.requested = FileKind::reference;
  if (item(context, "Open saved benchmark…")) browser.requested = FileKind::benchmark;
  if (item(context, "Next picture in the folder", scene.file && !scene.lesson, "Page Down"))
    context.actions.emplace_back(StepThroughFolder{1});
  if (submenu(context, "Camera")) {
    camera_items(context);
    ImGui::EndMenu();
  }
  ImGui::Separator();
  shortcut_item(context, "Save workspace", scene.file.has_value());
  shortcut_item(context, "Save workspace as…", scene.file.has_value());
  ImGui::Separator();
  shortcut_item(context, "Quit");
}

void export_menu(Context& context) {
  for (const ExportChoice& choice : export_choices()) {
    if (!choice.applies(context.scene)) continue;
    if (choice.kind == ExportKind::runs || choice.kind == ExportKind::start_points) ImGui::Separator();
    if (item(context, fmt::format("{}…", choice.title).c_str(),
             choice.ready(context.scene) && !context.scene.exporting))
      context.interaction.browser.requested = choice.kind;
    if (choice.kind == ExportKind::descriptors)
      tooltip(context,
              "A row for each picture of the folder that is open. File > Open has a button for folders.");
  }
}

void edit_menu(Context& context) {
  shortcut_item(context, "Undo", context.scene.edits.can_undo);
  shortcut_item(context, "Redo", context.scene.edits.can_redo);
  ImGui::Separator();
  shortcut_item(context, "Reset the parameters");
  shortcut_item(context, "Pin as the reference");
  shortcut_item(context, "Copy as command line", context.scene.file.has_value());
}

void samples_menu(Context& context) {
  for (std::size_t i = 0; i < context.scene.samples.size(); ++i) {
    if (item(context, context.scene.samples[i].c_str())) context.actions.emplace_back(OpenSample{i});
  }
  ImGui::Separator();
  const std::vector<std::string>& shapes = context.scene.operations.find("pattern")->field("shape").choices;
  for (int i = 0; i < std::ssize(shapes); ++i) {
    if (item(context, fmt::format("Pattern: {}", shapes[i]).c_str(), context.scene.file.has_value()))
      show_pattern(context.controls, context.scene.operations, i);
  }
}

void lessons_menu(Context& context) {
  for (std::size_t i = 0; i < context.scene.lessons.size(); ++i) {
    if (item(context, context.scene.lessons[i].c_str())) context.actions.emplace_back(StartLesson{i});
  }
  ImGui::Separator();
  if (item(context, "Open a lesson…")) context.interaction.browser.requested = FileKind::lesson;
}

void kernels_menu(Context& context) {
  const Scene& scene = context.scene;
  Browser& browser = context.interaction.browser;
  if (item(context, scene.kernels.front().c_str())) context.actions.emplace_back(CopyKernel{0});
  if (submenu(context, "Edit a copy of")) {
    for (std::size_t i = 1; i < scene.kernels.size(); ++i) {
      if (item(context, scene.kernels[i].c_str())) context.actions.emplace_back(CopyKernel{i});
    }
    ImGui::EndMenu();
  }
  if (item(context, "Open a kernel…")) browser.requested = FileKind::kernel;
  const bool edits = context.controls.edits_kernel();
  if (item(context, "Save the kernel", edits)) save_kernel(context);
  if (item(context, "Save the kernel as…", edits))
    browser.requested = SaveKernelAs{context.controls.current().operation().title};
  ImGui::Separator();
  if (submenu(context, "Exercises")) {
    for (std::size_t i = 0; i < scene.exercises.size(); ++i) {
      if (item(context, scene.exercises[i].c_str())) context.actions.emplace_back(OpenExercise{i});
    }
    ImGui::EndMenu();
  }
  if (item(context, "Open an exercise…")) browser.requested = FileKind::exercise;
  bool is_first = true;
  for (const OperationRef& operation : scene.operations.all()) {
    if (!operation->kernel_file) continue;
    if (std::exchange(is_first, false)) ImGui::Separator();
    if (item(context, operation->title.c_str(), true, nullptr,
             operation == context.controls.current().handle()))
      choose_operation(context, operation);
  }
}

void view_menu(Context& context) {
  const ViewSettings& view = context.view;
  const Preferences& preferences = context.controls.preferences;
  const bool pictures = !context.controls.tracking();
  for (const char* title : {"Fit", "Actual size", "Zoom in", "Zoom out"}) shortcut_item(context, title);
  ImGui::Separator();
  shortcut_item(context, "Wipe", pictures, view.layout == Layout::wipe);
  shortcut_item(context, "Difference", pictures, view.layout == Layout::difference);
  shortcut_item(context, "Grid", pictures, view.grid);
  shortcut_item(context, "Next colour map");
  ImGui::Separator();
  shortcut_item(context, "Controls", true, context.shows_controls());
  shortcut_item(context, "Plots", true, context.shows_plots());
  shortcut_item(context, "Inspector", true, view.side_panel == SidePanel::inspector);
  shortcut_item(context, "Schedule", true, view.side_panel == SidePanel::schedule);
  ImGui::Separator();
  shortcut_item(context, "Projector", true, context.interaction.projector);
  shortcut_item(context, "Light theme", true, preferences.light);
  shortcut_item(context, "Larger type");
  shortcut_item(context, "Smaller type");
}

void operations_menu(Context& context) {
  for (const OperationRef& operation : main_operations(context.scene.operations)) {
    if (item(context, operation->title.c_str())) choose_operation(context, operation);
  }
}

// The widths of the operations' buttons, with their gaps. They are equal if there is room, and otherwise
// follow the titles. Empty if the titles do not fit.
std::vector<float> button_steps(std::span<const OperationRef> operations, float room) {
  std::vector<float> steps;
  for (const OperationRef& each : operations)
    steps.push_back(ImGui::CalcTextSize(each->title.c_str()).x + em(0.6F));
  const auto count = static_cast<float>(steps.size());
  const float equal = std::min(em(5.4F), std::floor(room / count));
  const float spare = std::floor((room - std::accumulate(steps.begin(), steps.end(), 0.0F)) / count);
  if (spare < 0) return {};
  const bool fit_equal = std::ranges::max(steps) <= equal;
  for (float& step : steps) step = fit_equal ? equal : std::floor(step) + std::min(spare, em(1.5F));
  return steps;
}

// In a narrow window the buttons shrink, then those at the right go, and then the operations become a menu.
void bar_buttons(Context& context) {
  const std::vector<OperationRef> all = main_operations(context.scene.operations);
  const float gap = em(0.2F);
  const float side = buttons_width({"Inspector", "Schedule"}) + em(0.5F);
  const float left = ImGui::GetCursorPosX() + em(0.5F);
  const bool has_side = !button_steps(all, ImGui::GetWindowWidth() - left - side).empty();
  const float right = ImGui::GetWindowWidth() - (has_side ? side : 0);
  const std::vector<float> steps = button_steps(all, right - left);
  if (steps.empty()) menu(context, "Operation", operations_menu);
  const float y = ImGui::GetCursorPosY() + em(0.35F);
  const auto place = [&](float across) {
    ImGui::NewLine();  // or the label would keep the baseline of the menus
    ImGui::SetCursorPos({across, y});
  };
  const float all_steps = std::accumulate(steps.begin(), steps.end(), 0.0F);
  float x =
      std::max(left, std::round(std::min((ImGui::GetWindowWidth() - all_steps) / 2, right - all_steps)));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  for (std::size_t i = 0; i < steps.size(); x += steps[i++]) {
    place(x);
    if (button(context, all[i]->title.c_str(), fmt::format("{} ({})", all[i]->summary, i + 1),
               all[i] == context.controls.shown().handle(), steps[i] - gap))
      choose_operation(context, all[i]);
  }
  ImGui::PopStyleVar();
  if (!has_side || context.controls.edits_kernel()) return;
  place(right);
  if (button(context, "Inspector", "See how the result at one place came about (I)",
             context.view.side_panel == SidePanel::inspector))
    shortcut("Inspector").run(context);
  place(right + buttons_width({"Inspector"}) + gap);
  if (button(context, "Schedule", "See how the variant divides the work, and its source (K)",
             context.view.side_panel == SidePanel::schedule))
    shortcut("Schedule").run(context);
}

}  // namespace

void draw_menu_bar(Context& context) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, menu_bar_padding());
  const bool visible = ImGui::BeginMenuBar();
  ImGui::PopStyleVar();
  if (!visible) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.8F), em(0.5F)});
  menu(context, "File", file_menu);
  menu(context, "Edit", edit_menu);
  menu(context, "View", view_menu);
  menu(context, "Samples", samples_menu);
  menu(context, "Kernels", kernels_menu);
  menu(context, "Lessons", lessons_menu);
  menu(context, "Export", export_menu);
  menu(context, "Help", [](Context& same) { shortcut_item(same, "Keys and mouse"); });
  ImGui::PopStyleVar();
  bar_buttons(context);
  ImGui::EndMenuBar();
}

}  // namespace ks::ui
