#pragma once

#include <cstddef>
#include <string_view>

// Steps through UTF-8 text by byte offsets. A character is a valid sequence, CRLF, or else a single byte.
namespace ks::ui::code {

inline constexpr int tab_width = 4;

struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;

  bool operator==(const Span&) const = default;
};

// The start of the character that holds that byte, or the end of the text.
std::size_t character_start(std::string_view text, std::size_t at);
std::size_t next_character(std::string_view text, std::size_t at);
std::size_t previous_character(std::string_view text, std::size_t at);

// Letters, digits, the underscore and every byte beyond ASCII.
constexpr bool is_word_byte(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
         (c & 0x80) != 0;
}
constexpr bool is_blank(char c) {
  return c == ' ' || c == '\t';
}

// The run of word characters, of blanks or of punctuation there. At the end of a line, the run before it.
Span word_at(std::string_view text, std::size_t at);
std::size_t next_word_end(std::string_view text, std::size_t at);
std::size_t previous_word_start(std::string_view text, std::size_t at);

// The blanks that a line starts with.
std::string_view indentation(std::string_view line);

// Columns count from 0. A tab reaches the next multiple of `tab_width`, and any other character takes one.
constexpr int column_after(char first_byte, int column) {
  return first_byte == '\t' ? (column / tab_width + 1) * tab_width : column + 1;
}
int columns_in(std::string_view line);
// The offset of the gap between characters that is nearest to the column.
std::size_t offset_near(std::string_view line, float column);

}  // namespace ks::ui::code
