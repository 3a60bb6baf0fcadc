#pragma once

#include "ui/editor/editor_marks.h"
#include "ui/editor/line_follower.h"

namespace ks::ui::code {

// Keeps notes and margins on their lines while the text is edited, until new ones are given.
class MovingMarks {
 public:
  // Call after each change of the text.
  void follow(TextBuffer& buffer);
  // The marks on the lines where they now belong. Notes are sorted by line, and all lines exist.
  EditorMarks place(const EditorMarks& given, const TextBuffer& buffer);

 private:
  std::vector<LineNote> notes_;
  std::vector<MarginRow> rows_;
  int current_line_ = 0;
  LineFollower for_notes_;
  LineFollower for_rows_;
  LineFollower for_current_line_;
};

}  // namespace ks::ui::code
