#pragma once

#include "ui/editor/editor_marks.h"
#include "ui/editor/text_buffer.h"
#include "ui/widgets/geometry.h"
#include "ui/widgets/theme.h"

namespace ks::ui::code {

// A note's message, in a row under its line.
struct MessageRow {
  int line;  // from 0
  ImU32 colour;
  std::string wrapped_text;
  float top;  // from the top of the text
  float height;
};

// Where the parts of the editor are, and how far the text is scrolled. Lines count from 0.
struct Page {
  Rect header;  // the margins' titles; it has no height without margins
  Rect body;    // the dots, numbers, margins, arrow and code
  Rect dots;
  Rect numbers;
  std::vector<Rect> margins;
  Rect arrow;
  Rect code;
  Rect upright_bar;
  Rect level_bar;  // it has no height if all lines fit
  ImVec2 cell;
  int line_count = 1;
  int column_count = 0;
  std::vector<MessageRow> messages;
  ImVec2 scroll;

  // The line at the top stays there, even if messages come or go above it.
  void lay_out(const Fonts& fonts, Rect area, const EditorMarks& marks, int lines, int columns);

  // These two measure from the top of the text. A message belongs to the line above it.
  float top_of(int line) const;
  int line_at(float y) const;
  int first_visible_line() const { return line_at(scroll.y); }
  int last_visible_line() const { return line_at(scroll.y + code.height()); }
  int lines_in_view() const { return std::max(static_cast<int>(code.height() / cell.y), 1); }
  ImVec2 content_size() const;

  // These are in the window's pixels.
  float x_of(int column) const;
  Rect row(int line, const Rect& across) const;
  Rect message_box(const MessageRow& message) const;
  float message_wrap_width() const;
  std::size_t offset_at(const TextBuffer& buffer, ImVec2 point) const;

  void scroll_to(ImVec2 wanted);
  // Scrolls as little as it takes.
  void reveal(int line, int column);
  // Puts the line in the middle, unless it is in view with its messages.
  void bring_into_view(int line);
};

}  // namespace ks::ui::code
