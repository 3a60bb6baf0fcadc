#pragma once

#include <span>

#include "ui/editor/text_buffer.h"
#include "ui/shell/context.h"

namespace ks::ui::code {

// The strip above the code that finds and replaces.
class FindBar {
 public:
  bool is_open() const { return open_; }
  // Takes the keyboard. A selection within one line becomes the text to find.
  void open(const TextBuffer& buffer, bool to_replace);
  void close() { open_ = false; }
  float height() const;

  void select_match(TextBuffer& buffer, bool backwards);
  // None while the bar is closed.
  std::span<const Span> matches(const TextBuffer& buffer);
  void draw(const Context& context, const Rect& area, TextBuffer& buffer);

 private:
  void draw_find_row(const Context& context, TextBuffer& buffer, float field_width);
  void draw_count(const TextBuffer& buffer);
  void draw_replace_row(const Context& context, TextBuffer& buffer, float field_width);

  bool open_ = false;
  bool replaces_ = false;
  bool takes_keyboard_ = false;
  int openings_ = 0;
  std::string wanted_;
  std::string replacement_;
  std::vector<Span> matches_;
  std::pair<std::size_t, std::string> searched_;  // the revision and the text that `matches_` is for
};

}  // namespace ks::ui::code
