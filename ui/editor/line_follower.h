#pragma once

#include <span>

#include "ui/editor/text_buffer.h"

namespace ks::ui::code {

// Tells where the lines of an earlier text are now.
class LineFollower {
 public:
  struct Place {
    int line;
    bool removed;  // `line` is then the one before the gap
  };

  void start_from(const TextBuffer& buffer);
  // Call after each change of the text.
  void follow(const TextBuffer& buffer, std::span<const LineShift> shifts);
  // Nothing if the earlier text had no such line.
  std::optional<Place> place_of(int line) const;

 private:
  std::string start_text_;
  int start_line_count_ = 0;
  std::vector<LineShift> shifts_;
};

}  // namespace ks::ui::code
