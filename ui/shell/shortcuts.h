#pragma once

#include <span>

#include "ui/shell/context.h"

namespace ks::ui {

struct Shortcut {
  const char* keys;  // as they are shown; "Ctrl+" and "Shift+" in it must be held
  const char* title;
  int key;
  void (*run)(Context&);
  bool repeats = false;
};

struct ShortcutGroup {
  const char* title;
  std::vector<Shortcut> shortcuts;
};

std::span<const ShortcutGroup> shortcut_groups();
// Finds a shortcut by its title, which must exist in shortcut_groups.
const Shortcut& shortcut(std::string_view title);
// The operations that have a number key.
std::vector<OperationRef> main_operations(const Registry& operations);
void choose_operation(Context& context, const OperationRef& operation);

void handle_shortcuts(Context& context);
// Only the shortcuts that mean nothing to a text editor, such as Ctrl+S and F11.
void handle_shortcuts_while_editing(Context& context);

}  // namespace ks::ui
