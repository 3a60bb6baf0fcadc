#include <set>

#include "core/base/text.h"
#include "ui/menus/commands.h"
#include "ui/shell/imgui_version.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

struct FoundCommand {
  Command command;
  std::string place;  // where it is otherwise found
  int rank = 0;
};

std::vector<FoundCommand> all_commands(const Context& context) {
  std::vector<FoundCommand> all;
  std::set<std::pair<std::string, std::string>> with_keys;  // a menu and the list of keys may both have one
  const auto add = [&](const std::string& menu, const std::vector<MenuEntry>& entries) {
    for (const MenuEntry& entry : entries) {
      const std::string place = entry.submenu ? menu + (menu.empty() ? "" : " > ") + entry.title : menu;
      for (const Command& command : entry.submenu.value_or(std::vector{static_cast<const Command&>(entry)})) {
        if (command.keys.empty() || with_keys.emplace(command.title, command.keys).second)
          all.push_back({command, place});
      }
    }
  };
  add("Operations", operation_entries(context));
  for (const Menu& menu : menus()) add(menu.title, menu.entries(context));
  add("", other_entries(context));
  return all;
}

// The commands that have all of the typed words, with the best first.
std::vector<FoundCommand> commands_matching(const Context& context, std::string_view typed) {
  const std::string wanted = lower_case(trim(typed));
  std::vector<FoundCommand> found;
  for (FoundCommand& each : all_commands(context)) {
    const std::string title = lower_case(each.command.title);
    const std::string named = title + ' ' + lower_case(each.place);
    const auto has_all = [&](const std::string& words) {
      return std::ranges::all_of(
          split(wanted, ' '), [&](std::string_view word) { return words.find(word) != std::string::npos; });
    };
    // From the best to the worst.
    const std::array matches{title == wanted, title.starts_with(wanted), has_all(title), has_all(named),
                             has_all(named + ' ' + lower_case(each.command.help))};
    if (!matches.back()) continue;
    each.rank = static_cast<int>(std::ranges::find(matches, true) - matches.begin()) +
                (each.command.enabled ? 0 : static_cast<int>(matches.size()));
    found.push_back(std::move(each));
  }
  std::ranges::stable_sort(found, {}, &FoundCommand::rank);
  return found;
}

// Returns whether the row was clicked.
bool draw_found(const Context& context, const FoundCommand& found, bool is_chosen) {
  const Command& command = found.command;
  Rect row = remaining_area();
  const bool clicked = ImGui::Selectable("", is_chosen, command.enabled ? 0 : ImGuiSelectableFlags_Disabled);
  context.mark("found " + command.title);
  tooltip(context, command.help);
  const Rect keys = row.cut_right(em(6.5F));
  text_at({keys.max.x, row.min.y}, {1, 0}, command.keys, colour::quiet_text);
  const std::string title = shortened(command.title, row.width());
  text_at(row.cut_left(width_of(title) + em(0.8F)).min, {0, 0}, title,
          command.enabled ? colour::text : faded(colour::text, 0.45F));
  if (row.width() > em(2)) text_at(row.min, {0, 0}, shortened(found.place, row.width()), colour::quiet_text);
  return clicked;
}

}  // namespace

void draw_command_search(Context& context) {
  CommandSearch& search = context.interaction.search;
  if (search.requested) {
    search = {};
    ImGui::OpenPopup("search");
  }
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({screen.x / 2, em(2.6F)}, ImGuiCond_Always, {0.5F, 0});
  ImGui::SetNextWindowSize({std::min(em(38), screen.x - em(2)), std::min(em(24), screen.y - em(4))});
  if (!ImGui::BeginPopup("search", ImGuiWindowFlags_NoMove)) return;
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  const bool is_new = text_field(context, "search field",
                                 "Type a command, an operation, a sample or a lesson", search.typed, -1);
  if (ImGui::IsItemActive()) context.mark("searching");
  const std::vector<FoundCommand> found = commands_matching(context, search.typed);
  const int step = static_cast<int>(imgui::key_pressed(GLFW_KEY_DOWN, true)) -
                   static_cast<int>(imgui::key_pressed(GLFW_KEY_UP, true));
  search.chosen =
      is_new ? 0 : std::max(std::min(search.chosen + step, static_cast<int>(found.size()) - 1), 0);
  bool runs = enter_pressed();
  const bool escapes = escape_pressed();

  imgui::begin_padded_child("found", {});
  if (found.empty()) message_in(remaining_area(), "Nothing has that name. Try fewer words.");
  for (int i = 0; i < std::ssize(found); ++i) {
    ImGui::PushID(i);
    if (draw_found(context, found[i], i == search.chosen)) {
      search.chosen = i;
      runs = true;
    }
    if (i == search.chosen && (step != 0 || is_new)) ImGui::SetScrollHereY();
    ImGui::PopID();
  }
  ImGui::EndChild();
  if (runs && !found.empty() && found[search.chosen].command.enabled)
    found[search.chosen].command.run(context);
  if (runs || escapes) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace ks::ui
