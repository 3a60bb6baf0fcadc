#pragma once

#include <functional>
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

// Reads Markdown. Headings are bold, a link is only its words, and HTML and the marks of emphasis stay text.
std::vector<TextBlock> parse_markdown(std::string_view text);

// Turns spaces into line breaks, which Markdown reads as spaces, so that the lines pass `fits`. The length
// and the meaning stay as they are.
std::string with_soft_breaks(std::string markdown, const std::function<bool(std::string_view)>& fits);

}  // namespace ks::ui
