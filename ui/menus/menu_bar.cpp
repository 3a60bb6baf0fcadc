#include "ui/gallery/gallery.h"
#include "ui/menus/commands.h"
#include "ui/panels/panels.h"
#include "ui/shell/shortcuts.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

std::string menu_label(const Command& command) {
  return shortened(command.title, em(26));
}

template <class Entry>
float menu_width(const std::vector<Entry>& entries) {
  float width = 0;
  for (const Command& entry : entries) {
    const float keys = entry.keys.empty() ? 0 : width_of(entry.keys) + em(1);
    width = std::max(width, width_of(menu_label(entry)) + keys + em(1.6F));
  }
  return width;
}

// The title is drawn apart, because ImGui would cut a label at "##".
void draw_menu_command(Context& context, const Command& command, float width) {
  const Rect row = remaining_area().cut_top(ImGui::GetTextLineHeight());
  const bool chosen = ImGui::Selectable("", false, command.enabled ? 0 : ImGuiSelectableFlags_Disabled,
                                        {std::max(width, row.width()), 0});
  context.mark("menu " + command.title);
  tooltip(context, command.help);
  text_at(row.min, {0, 0}, menu_label(command), command.enabled ? colour::text : faded(colour::text, 0.45F));
  text_at({row.max.x - em(1.2F), row.min.y}, {1, 0}, command.keys, colour::quiet_text);
  if (command.ticked) text_at({row.max.x, row.min.y}, {1, 0}, "✓", colour::accent);
  if (chosen) command.run(context);
}

void draw_menu_tile(Context& context, const Command& command, int index) {
  constexpr int columns = 4;
  if (index % columns > 0) ImGui::SameLine();
  if (ImGui::Selectable("", false, 0, {em(7.2F), em(5.6F)})) command.run(context);
  context.mark("menu " + command.title);
  Rect tile = last_item();
  text_at(tile.cut_bottom(em(1.5F)).centre(), {0.5F, 0.5F}, command.title, colour::text,
          context.fonts.small_font);
  draw_thumbnail(context, {command.picture}, tile.inset(em(0.25F)), Framing::fill);
}

void draw_submenu(Context& context, const Command& entry, const std::vector<Command>& commands) {
  context.mark("menu " + entry.title, remaining_area().cut_top(ImGui::GetTextLineHeight()));
  if (!ImGui::BeginMenu(entry.title.c_str(), entry.enabled)) return;
  const float width = menu_width(commands);
  for (int i = 0; i < std::ssize(commands); ++i) {
    if (commands[i].begins_group) ImGui::Separator();
    ImGui::PushID(i);
    draw_menu_command(context, commands[i], width);
    ImGui::PopID();
  }
  ImGui::EndMenu();
}

void draw_menu(Context& context, const Menu& menu) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  context.mark(menu.title, {corner, corner + vec(width_of(menu.title) + em(0.5F), ImGui::GetFrameHeight())});
  if (!ImGui::BeginMenu(menu.title)) return;
  draw_menu_entries(context, menu.entries(context));
  ImGui::EndMenu();
}

// In a narrow window the buttons at the right go, since the menus hold them too.
void draw_bar_buttons(Context& context) {
  const float left = ImGui::GetCursorPosX() + em(0.5F);
  const float y = ImGui::GetCursorPosY() + em(0.35F);
  const auto place = [&](float across) {
    ImGui::NewLine();  // or the label would keep the baseline of the menus
    ImGui::SetCursorPos({std::round(across), y});
  };
  const float end = ImGui::GetWindowWidth() - em(0.3F);
  const float panels = buttons_width({"Inspector", "Schedule"});
  const float all = buttons_width({"Search", "Inspector", "Schedule"});
  const auto fits = [&](float buttons) { return left + em(7.5F) + buttons <= end; };
  float right = end - (fits(panels) ? panels + em(0.5F) : 0);
  if (fits(all)) right = end - all - em(0.5F);
  const float picker = std::min(em(11), right - left);
  place(std::max(left, std::min((ImGui::GetWindowWidth() - picker) / 2, right - picker)));
  draw_operation_picker(context, picker);
  const bool has_panels = !context.controls.edits_kernel() && !context.controls.shows_start_page;
  if (fits(all)) {
    place(end - (has_panels ? all : buttons_width({"Search"})));
    if (button(context, "Search", "Find any command, sample or lesson by its name (Ctrl+K)"))
      shortcut("Search the commands").run(context);
  }
  if (!has_panels || !fits(panels)) return;
  place(end - panels);
  if (button(context, "Inspector", "See how the result at one place came about (I)",
             context.view.side_panel == SidePanel::inspector))
    shortcut("Inspector").run(context);
  place(end - buttons_width({"Schedule"}));
  if (button(context, "Schedule", "See how the variant divides the work, and its source (K)",
             context.view.side_panel == SidePanel::schedule))
    shortcut("Schedule").run(context);
}

}  // namespace

void draw_menu_entries(Context& context, const std::vector<MenuEntry>& entries) {
  const float width = menu_width(entries);
  for (int i = 0; i < std::ssize(entries); ++i) {
    const MenuEntry& entry = entries[i];
    if (entry.begins_group) ImGui::Separator();
    ImGui::PushID(i);
    if (entry.submenu) {
      draw_submenu(context, entry, *entry.submenu);
    } else if (entry.picture.empty()) {
      draw_menu_command(context, entry, width);
    } else {
      draw_menu_tile(context, entry, i);
    }
    ImGui::PopID();
  }
  close_popup_on_escape();
}

void draw_menu_bar(Context& context) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, menu_bar_padding());
  const bool visible = ImGui::BeginMenuBar();
  ImGui::PopStyleVar();
  if (!visible) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.8F), em(0.5F)});
  for (const Menu& menu : menus()) draw_menu(context, menu);
  ImGui::PopStyleVar();
  draw_bar_buttons(context);
  ImGui::EndMenuBar();
}

}  // namespace ks::ui
