#include "ui/editor/text_search.h"

namespace ks::ui::code {
namespace {

std::string folded(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return result;
}

}  // namespace

std::vector<Span> find_all(std::string_view text, std::string_view wanted) {
  std::vector<Span> matches;
  if (wanted.empty()) return matches;
  const std::string haystack = folded(text);
  const std::string needle = folded(wanted);
  for (std::size_t at = haystack.find(needle); at != std::string::npos;) {
    const std::size_t end = at + needle.size();
    const bool is_whole = character_start(text, at) == at && character_start(text, end) == end;
    if (is_whole) matches.push_back({at, end});
    at = haystack.find(needle, is_whole ? end : at + 1);
  }
  return matches;
}

void select_match_from(TextBuffer& buffer, std::span<const Span> matches, std::size_t at) {
  if (matches.empty()) return;
  const auto next = std::ranges::lower_bound(matches, at, {}, &Span::begin);
  const Span match = next != matches.end() ? *next : matches.front();
  buffer.select({match.begin, match.end});
}

void select_next_match(TextBuffer& buffer, std::span<const Span> matches) {
  select_match_from(buffer, matches, buffer.selection().span().end);
}

void select_previous_match(TextBuffer& buffer, std::span<const Span> matches) {
  if (matches.empty()) return;
  const auto next = std::ranges::lower_bound(matches, buffer.selection().span().begin, {}, &Span::begin);
  const Span match = next != matches.begin() ? *std::prev(next) : matches.back();
  buffer.select({match.begin, match.end});
}

void replace_match(TextBuffer& buffer, std::string_view wanted, std::string_view with) {
  const Span selected = buffer.selection().span();
  const bool is_match = !wanted.empty() && folded(buffer.part(selected)) == folded(wanted);
  if (is_match && !buffer.replace(selected, with)) return;
  select_next_match(buffer, find_all(buffer.text(), wanted));
}

void replace_all(TextBuffer& buffer, std::string_view wanted, std::string_view with) {
  const std::vector<Span> matches = find_all(buffer.text(), wanted);
  if (matches.empty()) return;
  std::string replaced;
  std::size_t copied = matches.front().begin;
  std::size_t cursor = buffer.cursor();
  for (const Span match : matches) {
    replaced.append(buffer.part({copied, match.begin})).append(with);
    copied = match.end;
    if (match.end <= buffer.cursor()) cursor = cursor + with.size() - wanted.size();
  }
  buffer.replace({matches.front().begin, copied}, replaced, Grouping::none, Selection{cursor, cursor});
}

}  // namespace ks::ui::code
