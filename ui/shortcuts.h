#pragma once

#include <span>

#include "ui/context.h"

namespace ks::ui {

struct Shortcut {
  const char* keys;  // as they are shown
  const char* title;
  int key;
  bool control;
  void (*run)(Context&);
  bool repeats = false;
};

std::span<const Shortcut> shortcuts();
// By its title, which must be one of theirs.
const Shortcut& shortcut(std::string_view title);

void handle_shortcuts(Context& context);

}  // namespace ks::ui
