#include <fmt/core.h>

#include "ui/panels/panels.h"
#include "ui/shortcuts.h"
#include "ui/widgets/widgets.h"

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
  if (key_pressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
  ImGui::EndMenu();
}

void file_menu(Context& context) {
  Browser& browser = context.view.browser;
  shortcut_item(context, "Open…");
  shortcut_item(context, "Open start points…", context.scene.is_clip());
  if (item(context, "Open saved benchmark…")) browser.requested = BrowseFor::benchmark;
  ImGui::Separator();
  if (item(context, "Export timings as CSV…", !context.scene.runs.empty()))
    browser.requested = BrowseFor::runs_export;
  if (item(context, "Export comparison as CSV…", context.scene.comparison.report.has_value())) {
    browser.requested = BrowseFor::comparison_export;
  }
  ImGui::Separator();
  shortcut_item(context, "Quit");
}

void samples_menu(Context& context) {
  for (std::size_t i = 0; i < context.scene.samples.size(); ++i) {
    if (item(context, context.scene.samples[i].c_str())) context.actions.emplace_back(OpenSample{i});
  }
}

void view_menu(Context& context) {
  for (const char* title : {"Fit", "Actual size", "Zoom in", "Zoom out"}) shortcut_item(context, title);
  ImGui::Separator();
  shortcut_item(context, "Controls", true, context.view.show_controls);
  shortcut_item(context, "Plots", true, context.view.show_plots);
}

void operation_buttons(Context& context) {
  const float width = em(5.2F);
  const float gap = em(0.2F);
  const float all = static_cast<float>(operations().size()) * (width + gap);
  const ImVec2 start{
      std::max(ImGui::GetCursorPosX() + em(1), std::round((ImGui::GetWindowWidth() - all) / 2)),
      ImGui::GetCursorPosY() + em(0.35F)};
  for (std::size_t i = 0; i < operations().size(); ++i) {
    const Operation& operation = *operations()[i];
    ImGui::NewLine();  // or the label would keep the baseline of the menus
    ImGui::SetCursorPos(start + vec(static_cast<float>(i) * (width + gap), 0));
    const std::string help = fmt::format("{} ({})", operation.summary, i + 1);
    if (button(context, std::string(operation.title).c_str(), help, i == context.controls.operation, width)) {
      context.controls.operation = i;
    }
  }
}

}  // namespace

void draw_menu_bar(Context& context) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, menu_bar_padding());
  const bool visible = ImGui::BeginMenuBar();
  ImGui::PopStyleVar();
  if (!visible) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.9F), em(0.6F)});
  menu(context, "File", file_menu);
  menu(context, "Samples", samples_menu);
  menu(context, "View", view_menu);
  menu(context, "Help", [](Context& same) { shortcut_item(same, "Keys and mouse"); });
  ImGui::PopStyleVar();
  operation_buttons(context);
  ImGui::EndMenuBar();
}

}  // namespace ks::ui
