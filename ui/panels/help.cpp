#include <fmt/core.h>

#include <utility>

#include "ui/panels/panels.h"
#include "ui/shell/shortcuts.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

void list_keys(const Context& context, const char* title,
               std::span<const std::pair<std::string, std::string>> entries) {
  heading(context, title);
  ImGui::PushFont(context.fonts.small_font);
  const float left = ImGui::GetCursorPosX();
  for (const auto& [keys, meaning] : entries) {
    text(keys, colour::accent);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + em(5.6F));
    text(meaning);
  }
  ImGui::PopFont();
  ImGui::Dummy({em(16), em(0.3F)});
}

void list_editor_keys(const Context& context) {
  const std::vector<std::pair<std::string, std::string>> entries{{"Ctrl+S", "Save the kernel"},
                                                                 {"Ctrl+F, F3", "Find, and find again"},
                                                                 {"Ctrl+H", "Replace"},
                                                                 {"Ctrl+/", "Comment lines out or in"},
                                                                 {"Tab", "Indent; with Shift, less"},
                                                                 {"Esc", "Leave the editor"}};
  list_keys(context, "While typing", entries);
}

}  // namespace

void draw_help(Context& context) {
  if (std::exchange(context.interaction.show_help, false)) ImGui::OpenPopup("help");
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos(screen * 0.5F, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({0, 0}, screen - vec(em(1), em(1)));
  if (!ImGui::BeginPopup("help", ImGuiWindowFlags_NoMove | ImGuiWindowFlags_HorizontalScrollbar)) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.5F), em(0.3F)});
  ImGui::BeginGroup();
  int listed = 0;
  for (const ShortcutGroup& group : shortcut_groups()) {
    std::vector<std::pair<std::string, std::string>> entries;
    entries.reserve(group.shortcuts.size());
    for (const Shortcut& each : group.shortcuts) entries.emplace_back(each.keys, each.title);
    if (context.controls.edits_kernel() && std::string_view(group.title) == "Tracking") {
      list_editor_keys(context);
    } else {
      list_keys(context, group.title, entries);
    }
    if (++listed % 2 != 0) continue;
    if (listed == 4) {
      const std::vector<std::pair<std::string, std::string>> others{
          {fmt::format("1 to {}", main_operations(context.scene.operations).size()), "Choose the operation"},
          {"Wheel", "Zoom at the cursor"},
          {"Drag", "Pan, move a point, or mark"},
          {"Shift+drag", "Pan where a drag marks"},
          {"Click", "Inspect a pixel"},
          {"Arrows", "Move the pinned place"},
          {"Double click", "Fit, or type a value"}};
      list_keys(context, "Also", others);
    }
    ImGui::EndGroup();
    ImGui::SameLine();
    ImGui::BeginGroup();
  }
  ImGui::EndGroup();
  ImGui::PopStyleVar();
  if (button(context, "Close", "Back to the pictures (Esc)") || escape_pressed()) ImGui::CloseCurrentPopup();
  ImGui::SameLine(0, em(1));
  text("KernelScope is for teaching and research. It is no medical device.", colour::quiet_text);
  ImGui::EndPopup();
}

}  // namespace ks::ui
