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
  Rect body;    // the dots, numbers, margins and code
  Rect dots;
  Rect numbers;
  std::vector<Rect> margins;
  Rect code;
  Rect scrollbar;
  ImVec2 cell;
  std::vector<float> line_tops{0, 0};  // and the last line's bottom
  std::vector<MessageRow> messages;
  float scroll = 0;

  // Wraps the lines to fit. The line at the top stays there, even if rows come or go above it.
  void lay_out(const Fonts& fonts, Rect area, const EditorMarks& marks, TextBuffer& buffer);

  int line_count() const { return static_cast<int>(line_tops.size()) - 1; }
  // These measure from the top of the text. A message belongs to the line above it.
  float top_of(int line) const { return line_tops[std::clamp(line, 0, line_count())]; }
  float top_of(const Row& row) const { return top_of(row.line) + static_cast<float>(row.part) * cell.y; }
  int line_at(float y) const;
  int row_at(const TextBuffer& buffer, float y) const;
  float content_height() const { return line_tops.back() + cell.y; }
  int first_visible_line() const { return line_at(scroll); }
  int last_visible_line() const { return line_at(scroll + code.height()); }
  int rows_in_view() const { return std::max(static_cast<int>(code.height() / cell.y), 1); }

  // These are in the window's pixels.
  float x_of(int column) const;
  Rect band(const Row& row, const Rect& across) const;
  Rect first_band(int line, const Rect& across) const { return band({.span = {}, .line = line}, across); }
  Rect message_box(const MessageRow& message) const;
  float message_wrap_width() const;
  std::size_t offset_at(const TextBuffer& buffer, ImVec2 point) const;

  void scroll_to(float wanted);
  // Scrolls as little as it takes.
  void reveal(const Row& row);
  // Puts the line in the middle, unless it is in view with its messages.
  void bring_into_view(int line);
};

}  // namespace ks::ui::code
