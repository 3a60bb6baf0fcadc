#pragma once

#include "ui/editor/page.h"

namespace ks::ui::code {

void scroll_with_wheel(Page& page);

// Selects by characters, by words after a double click, and by lines after a triple click or in the gutter.
class MouseSelection {
 public:
  // Adds the ImGui item that covers the page's body.
  void handle(TextBuffer& buffer, Page& page);

 private:
  enum class Unit : unsigned char { character, word, line };

  void begin(const TextBuffer& buffer, const Page& page);
  Span unit_under_mouse(const TextBuffer& buffer, const Page& page) const;

  Unit unit_ = Unit::character;
  Span origin_;
};

}  // namespace ks::ui::code
