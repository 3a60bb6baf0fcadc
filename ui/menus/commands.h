#pragma once

#include "ui/shell/context.h"

// All that the user can ask for by name. The menus and the search draw the same lists.
namespace ks::ui {

struct Command {
  std::string title;
  std::function<void(Context&)> run{};
  bool enabled = true;
  bool ticked = false;
  bool begins_group = false;
  std::string keys{};
  std::string help{};
  std::filesystem::path picture{};  // shown as a thumbnail
};

// A command, or the title of a submenu and its commands.
struct MenuEntry : Command {
  MenuEntry(Command command, std::optional<std::vector<Command>> entries = std::nullopt)
      : Command(std::move(command)), submenu(std::move(entries)) {}

  std::optional<std::vector<Command>> submenu;
};

struct Menu {
  const char* title;
  std::vector<MenuEntry> (*entries)(const Context&);
};

std::span<const Menu> menus();
std::vector<MenuEntry> lesson_entries(const Context& context);
// The operations, under the titles of their families.
std::vector<MenuEntry> operation_entries(const Context& context);
// What has a button or a key, but no menu.
std::vector<MenuEntry> other_entries(const Context& context);

// Draws entries into the open popup.
void draw_menu_entries(Context& context, const std::vector<MenuEntry>& entries);
void draw_operation_picker(Context& context, float width);
void draw_command_search(Context& context);

}  // namespace ks::ui
