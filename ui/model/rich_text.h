#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ks::ui {

struct TextRun {
  std::string words;
  bool bold = false;
  bool code = false;

  bool operator==(const TextRun&) const = default;
};

// Text that begins on a line of its own, and is wrapped to the room.
struct TextBlock {
  int depth = 0;         // within lists
  std::string marker{};  // "•" or "2.", in front of a list's item
  std::vector<TextRun> runs{};

  bool operator==(const TextBlock&) const = default;
};

// Reads Markdown. Headings and emphasis become bold, a link is only its words, and HTML stays text.
std::vector<TextBlock> parse_markdown(std::string_view text);

}  // namespace ks::ui
