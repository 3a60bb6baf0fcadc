#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "ui/panels/panels.h"
#include "ui/shortcuts.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {

void draw_notice(Context& context, const Rect& above) {
  if (!context.scene.notice) return;
  const Notice& notice = *context.scene.notice;
  ImGui::SetNextWindowPos({above.centre().x, above.min.y + em(2.8F)}, ImGuiCond_Always, {0.5F, 0});
  ImGui::PushStyleColor(ImGuiCol_Border, notice.is_error ? colour::bad : colour::accent);
  ImGui::Begin("notice", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleColor();
  ImGui::PushTextWrapPos(std::min(em(36), above.width() - em(8)));
  ImGui::AlignTextToFramePadding();
  text(notice.text);
  ImGui::PopTextWrapPos();
  ImGui::SameLine(0, em(1));
  if (button(context, "Dismiss", "Close this message (Esc)")) context.actions.emplace_back(DismissNotice{});
  ImGui::End();
}

void draw_help(Context& context) {
  if (std::exchange(context.view.show_help, false)) ImGui::OpenPopup("help");
  ImGui::SetNextWindowPos(ImGui::GetIO().DisplaySize * 0.5F, ImGuiCond_Always, {0.5F, 0.5F});
  if (!ImGui::BeginPopup("help", ImGuiWindowFlags_NoMove)) return;
  heading(context, "Keys and mouse");
  ImGui::Dummy({0, em(0.2F)});
  if (ImGui::BeginTable("keys", 4, ImGuiTableFlags_SizingFixedFit)) {
    const auto entry = [](const std::string& keys, std::string_view meaning) {
      ImGui::TableNextColumn();
      text(keys, colour::accent);
      ImGui::TableNextColumn();
      text(meaning);
      ImGui::SameLine(0, em(1));
      ImGui::Dummy({0, 0});
    };
    for (const Shortcut& each : shortcuts()) entry(each.keys, each.title);
    entry(fmt::format("1 to {}", operations().size()), "Choose the operation");
    entry("Wheel", "Zoom at the cursor");
    entry("Drag", "Pan both pictures");
    entry("Double click", "Fit, or type a value");
    ImGui::EndTable();
  }
  ImGui::Dummy({0, em(0.2F)});
  text("KernelScope is for teaching and research. It is no medical device.", colour::quiet_text);
  if (button(context, "Close", "Back to the pictures (Esc)") || key_pressed(ImGuiKey_Escape))
    ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace ks::ui
