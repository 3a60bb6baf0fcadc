#pragma once

#include <memory>
#include <string>

#include "ui/editor/editor_marks.h"
#include "ui/shell/context.h"

namespace ks::ui {

// An editor for CUDA C++. Notes and margins move with inserted and removed lines until other ones are given.
class CodeEditor {
 public:
  CodeEditor();
  CodeEditor(CodeEditor&&) noexcept;
  CodeEditor& operator=(CodeEditor&&) noexcept;
  ~CodeEditor();

  const std::string& text() const;
  // Another document: forgets what could be undone, and goes to the top.
  void open(std::string text);
  // The same document, changed from outside: one step to undo, which keeps the cursor and the scrolling.
  void replace_text(std::string text);
  // Scrolls the line, from 1, into view. Taking the focus also puts the cursor there.
  void go_to_line(int line, bool take_focus);
  bool has_focus() const;
  // Fills `area`. Returns whether the user has changed the text, which they cannot grow beyond `max_bytes`.
  bool draw(const Context& context, const Rect& area, const EditorMarks& marks, std::size_t max_bytes);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ks::ui
