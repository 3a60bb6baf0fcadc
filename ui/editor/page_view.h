#pragma once

#include "ui/editor/highlighter.h"
#include "ui/editor/page.h"

namespace ks::ui::code {

// All that one frame of the editor shows.
struct PageView {
  const Fonts& fonts;
  const Page& page;
  const TextBuffer& buffer;
  std::span<const Syntax> syntax;
  const EditorMarks& marks;
  std::span<const Span> matches;
  bool has_caret;

  // Lines count from 0.
  bool shows(int line) const { return line >= page.first_visible_line() && line <= page.last_visible_line(); }
  std::span<const LineNote> notes_on(int line) const {
    return std::ranges::equal_range(marks.notes, line + 1, {}, &LineNote::line);
  }
};

// The bands behind both the gutter and the code.
void tint_lines(const PageView& view);
// Each draws into the current window, and returns the help for what is under the mouse.
std::string draw_gutter(const PageView& view);
std::string draw_code(const PageView& view);

}  // namespace ks::ui::code
