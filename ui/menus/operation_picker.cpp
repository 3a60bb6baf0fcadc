#include "ui/menus/commands.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

void draw_operation_card(Context& context, const Command& command, float width) {
  ImGui::PushFont(context.fonts.small_font);
  const std::string summary = wrapped(command.help, width);
  const float height = em(1.15F) + ImGui::CalcTextSize(summary.c_str()).y;
  ImGui::PopFont();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  if (ImGui::Selectable("", command.ticked, 0, {width, height})) command.run(context);
  context.mark("operation " + command.title);
  text_at(corner, {0, 0}, shortened(command.title, width - em(1.5F)), colour::text, context.fonts.bold);
  text_at(corner + vec(width, 0), {1, 0}, command.keys, colour::quiet_text);
  text_at(corner + vec(0, em(1.15F)), {0, 0}, summary, colour::quiet_text, context.fonts.small_font);
}

// The families stand in columns, each with about as many operations.
void draw_families(Context& context) {
  constexpr int least_in_column = 4;
  const float width = std::min(em(15), ImGui::GetIO().DisplaySize.x / 3 - em(1.8F));
  int drawn = 0;
  int in_column = 0;
  ImGui::BeginGroup();
  for (const MenuEntry& family : operation_entries(context)) {
    if (in_column >= least_in_column) {
      ImGui::EndGroup();
      ImGui::SameLine(0, em(1.6F));
      ImGui::BeginGroup();
      in_column = 0;
    }
    text(family.title, colour::accent);
    for (const Command& command : family.submenu.value_or(std::vector<Command>{})) {
      ImGui::PushID(drawn++);
      draw_operation_card(context, command, width);
      ImGui::PopID();
      ++in_column;
    }
  }
  ImGui::EndGroup();
}

}  // namespace

void draw_operation_picker(Context& context, float width) {
  if (button(context, "##operation", "Choose what is done to the picture (1 to 9)", true, width))
    ImGui::OpenPopup("operations");
  context.mark("operation");
  const Rect box = last_item();
  const std::string& title = context.controls.shown().operation().title;
  text_at({box.min.x + em(0.6F), box.centre().y}, {0, 0.5F},
          shortened(context.controls.shows_start_page ? "Operations" : title, width - em(2.6F)), colour::text,
          context.fonts.bold);
  draw_chevron({box.max.x - em(0.9F), box.centre().y}, false, colour::text);

  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({screen.x / 2, box.max.y + em(0.35F)}, ImGuiCond_Always, {0.5F, 0});
  ImGui::SetNextWindowSizeConstraints({0, 0}, screen - vec(0, box.max.y + em(1)));
  if (!ImGui::BeginPopup("operations", ImGuiWindowFlags_NoMove)) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.8F), em(0.7F)});
  draw_families(context);
  ImGui::PopStyleVar();
  close_popup_on_escape();
  ImGui::EndPopup();
}

}  // namespace ks::ui
