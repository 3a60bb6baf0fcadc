#include "ui/editor/characters.h"

#include <algorithm>

namespace ks::ui::code {
namespace {

std::size_t announced_length(unsigned char lead) {
  if (lead < 0xC2 || lead > 0xF4) return 1;
  if (lead < 0xE0) return 2;
  return lead < 0xF0 ? 3 : 4;
}

// Whether the sequence is overlong, a surrogate or beyond U+10FFFF.
bool is_forbidden(unsigned char lead, unsigned char second) {
  return (lead == 0xE0 && second < 0xA0) || (lead == 0xED && second > 0x9F) ||
         (lead == 0xF0 && second < 0x90) || (lead == 0xF4 && second > 0x8F);
}

std::size_t first_character_length(std::string_view text) {
  if (text.front() == '\r') return text.starts_with("\r\n") ? 2 : 1;
  const auto lead = static_cast<unsigned char>(text.front());
  const std::size_t length = announced_length(lead);
  if (length == 1 || length > text.size() || is_forbidden(lead, static_cast<unsigned char>(text[1])))
    return 1;
  const auto continues = [](char c) { return (c & 0xC0) == 0x80; };
  return std::ranges::all_of(text.substr(1, length - 1), continues) ? length : 1;
}

enum class Sort : unsigned char { word, blank, punctuation, line_break };

Sort sort_at(std::string_view text, std::size_t at) {
  if (at >= text.size() || text[at] == '\n' || text[at] == '\r') return Sort::line_break;
  if (is_blank(text[at])) return Sort::blank;
  return is_word_byte(text[at]) ? Sort::word : Sort::punctuation;
}

std::size_t end_of_run(std::string_view text, std::size_t at, Sort sort) {
  while (sort != Sort::line_break && sort_at(text, at) == sort) ++at;
  return at;
}

std::size_t start_of_run(std::string_view text, std::size_t at, Sort sort) {
  while (sort != Sort::line_break && at > 0 && sort_at(text, at - 1) == sort) --at;
  return at;
}

}  // namespace

std::size_t character_start(std::string_view text, std::size_t at) {
  if (at >= text.size()) return text.size();
  for (std::size_t back = 1; back <= std::min<std::size_t>(at, 3); ++back) {
    if (first_character_length(text.substr(at - back)) > back) return at - back;
  }
  return at;
}

std::size_t next_character(std::string_view text, std::size_t at) {
  return at < text.size() ? at + first_character_length(text.substr(at)) : text.size();
}

std::size_t previous_character(std::string_view text, std::size_t at) {
  return at > 0 ? character_start(text, at - 1) : 0;
}

Span word_at(std::string_view text, std::size_t at) {
  const bool ends_word = at > 0 && sort_at(text, at - 1) == Sort::word;
  const bool ends_line = at > 0 && sort_at(text, at) == Sort::line_break;
  const Sort sort = sort_at(text, ends_word || ends_line ? at - 1 : at);
  return {start_of_run(text, at, sort), end_of_run(text, at, sort)};
}

std::size_t next_word_end(std::string_view text, std::size_t at) {
  if (sort_at(text, at) == Sort::line_break) return next_character(text, at);
  at = end_of_run(text, at, Sort::blank);
  return end_of_run(text, at, sort_at(text, at));
}

std::size_t previous_word_start(std::string_view text, std::size_t at) {
  if (at == 0 || sort_at(text, at - 1) == Sort::line_break) return previous_character(text, at);
  at = start_of_run(text, at, Sort::blank);
  return at > 0 ? start_of_run(text, at, sort_at(text, at - 1)) : 0;
}

std::string_view indentation(std::string_view line) {
  return line.substr(0, line.find_first_not_of(" \t"));
}

int columns_in(std::string_view line) {
  int column = 0;
  for (std::size_t at = 0; at < line.size(); at = next_character(line, at))
    column = column_after(line[at], column);
  return column;
}

std::size_t offset_near(std::string_view line, float column) {
  std::size_t at = 0;
  for (int left = 0; at < line.size(); at = next_character(line, at)) {
    const int right = column_after(line[at], left);
    if (2 * column <= static_cast<float>(left + right)) break;
    left = right;
  }
  return at;
}

}  // namespace ks::ui::code
