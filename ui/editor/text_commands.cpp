#include "ui/editor/text_commands.h"

#include <functional>

namespace ks::ui::code {
namespace {

std::size_t left_of_cursor(const TextBuffer& buffer, Stride stride) {
  return (stride == Stride::word ? previous_word_start : previous_character)(buffer.text(), buffer.cursor());
}

std::size_t right_of_cursor(const TextBuffer& buffer, Stride stride) {
  return (stride == Stride::word ? next_word_end : next_character)(buffer.text(), buffer.cursor());
}

// The part of the line that is before the selection.
std::string_view line_so_far(const TextBuffer& buffer) {
  const std::size_t at = buffer.selection().span().begin;
  return buffer.part({buffer.line_span(buffer.line_of(at)).begin, at});
}

bool is_all_blank(std::string_view text) {
  return std::ranges::all_of(text, is_blank);
}

bool opens_block(std::string_view line) {
  return line.substr(0, line.find_last_not_of(" \t") + 1).ends_with('{');
}

std::string level_of(const TextBuffer& buffer) {
  for (int line = 1; line < buffer.line_count(); ++line) {
    const std::string_view outer = buffer.line(line - 1);
    const std::string_view blanks = indentation(buffer.line(line));
    const bool is_usual = blanks == "\t" || blanks == "  " || blanks == "    ";
    if (is_usual && opens_block(outer) && indentation(outer).empty()) return std::string(blanks);
  }
  return "  ";
}

// How many bytes to take off the end of the blanks to get to the level before.
std::size_t last_level_in(std::string_view blanks, std::string_view level) {
  if (!blanks.ends_with(' ')) return blanks.empty() ? 0 : 1;
  const std::size_t spaces = blanks.size() - (blanks.find_last_not_of(' ') + 1);
  return (spaces - 1) % static_cast<std::size_t>(columns_in(level)) + 1;
}

struct LineRange {
  int first;
  int last;
};

// A selection that ends at the start of a line leaves that line out.
LineRange selected_lines(const TextBuffer& buffer) {
  const Span span = buffer.selection().span();
  return {buffer.line_of(span.begin), buffer.line_of(span.end > span.begin ? span.end - 1 : span.end)};
}

struct LineEdit {
  std::size_t offset = 0;
  std::size_t removed = 0;
  std::string_view inserted{};
};

// Edits each selected line, and keeps the same text selected.
void edit_lines(TextBuffer& buffer, const std::function<LineEdit(std::string_view)>& edit_for) {
  const auto [first, last] = selected_lines(buffer);
  const Selection before = buffer.selection();
  Selection after = before;
  std::string lines;
  for (int line = first; line <= last; ++line) {
    const LineEdit edit = edit_for(buffer.line(line));
    const Span whole = whole_line(buffer, line);
    const std::size_t at = whole.begin + edit.offset;
    lines.append(buffer.part({whole.begin, at})).append(edit.inserted);
    lines.append(buffer.part({at + edit.removed, whole.end}));
    const auto follow = [&](std::size_t old_place, std::size_t& place) {
      if (old_place < at || (old_place == whole.begin && !before.empty())) return;
      place = place + edit.inserted.size() - std::min(edit.removed, old_place - at);
    };
    follow(before.anchor, after.anchor);
    follow(before.cursor, after.cursor);
  }
  buffer.replace({buffer.line_span(first).begin, whole_line(buffer, last).end}, lines, Grouping::none, after);
}

// A directive counts as code, so that it can be switched off.
bool is_comment(std::string_view line) {
  line.remove_prefix(indentation(line).size());
  return line.starts_with("//") && !line.starts_with("//@");
}

LineEdit uncommenting(std::string_view line) {
  if (!is_comment(line)) return {};
  const std::size_t at = indentation(line).size();
  return {at, line.substr(at).starts_with("// ") ? 3U : 2U};
}

}  // namespace

void move_left(TextBuffer& buffer, Stride stride, bool extend) {
  const bool collapses = !extend && !buffer.selection().empty() && stride == Stride::character;
  buffer.move_to(collapses ? buffer.selection().span().begin : left_of_cursor(buffer, stride), extend);
}

void move_right(TextBuffer& buffer, Stride stride, bool extend) {
  const bool collapses = !extend && !buffer.selection().empty() && stride == Stride::character;
  buffer.move_to(collapses ? buffer.selection().span().end : right_of_cursor(buffer, stride), extend);
}

void move_home(TextBuffer& buffer, bool extend) {
  const Span line = buffer.line_span(buffer.line_of(buffer.cursor()));
  const std::size_t first = line.begin + indentation(buffer.part(line)).size();
  buffer.move_to(buffer.cursor() == first ? line.begin : first, extend);
}

void move_to_line_end(TextBuffer& buffer, bool extend) {
  buffer.move_to(buffer.line_span(buffer.line_of(buffer.cursor())).end, extend);
}

Span whole_line(const TextBuffer& buffer, int line) {
  const Span span = buffer.line_span(line);
  return {span.begin, next_character(buffer.text(), span.end)};
}

void type(TextBuffer& buffer, std::string_view character) {
  Span span = buffer.selection().span();
  if (const std::string_view before = line_so_far(buffer); character == "}" && is_all_blank(before)) {
    // The user may have gone back a level already.
    const std::string_view above = buffer.line(buffer.line_of(span.begin) - 1);
    const int inside = columns_in(indentation(above)) + (opens_block(above) ? 1 : 0);
    if (columns_in(before) >= inside) span.begin -= last_level_in(before, level_of(buffer));
  }
  buffer.replace(span, character, Grouping::typing);
}

void paste(TextBuffer& buffer, std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!text.substr(at).starts_with("\r\n")) plain += text[at] == '\r' ? '\n' : text[at];
  }
  if (!plain.empty()) buffer.replace(buffer.selection().span(), plain);
}

void break_line(TextBuffer& buffer) {
  Span span = buffer.selection().span();
  const std::string_view before = line_so_far(buffer);
  const std::string new_line = std::string("\n").append(indentation(before));
  std::string inserted = opens_block(before) ? new_line + level_of(buffer) : new_line;
  if (is_all_blank(before)) span.begin -= before.size();
  const std::size_t cursor = span.begin + inserted.size();
  if (opens_block(before) && buffer.text()[span.end] == '}') inserted += new_line;
  buffer.replace(span, inserted, Grouping::none, Selection{cursor, cursor});
}

void erase_left(TextBuffer& buffer, Stride stride) {
  Span span = buffer.selection().span();
  if (const std::string_view before = line_so_far(buffer); buffer.selection().empty()) {
    const bool by_level = stride == Stride::character && !before.empty() && is_all_blank(before);
    span.begin =
        by_level ? span.end - last_level_in(before, level_of(buffer)) : left_of_cursor(buffer, stride);
  }
  buffer.replace(span, "", Grouping::erasing);
}

void erase_right(TextBuffer& buffer, Stride stride) {
  Span span = buffer.selection().span();
  if (buffer.selection().empty()) span.end = right_of_cursor(buffer, stride);
  buffer.replace(span, "", Grouping::erasing);
}

void indent(TextBuffer& buffer) {
  const std::string level = level_of(buffer);
  if (buffer.selection().empty()) {
    const std::size_t past_stop = static_cast<std::size_t>(buffer.column_of(buffer.cursor())) % level.size();
    buffer.replace(buffer.selection().span(), level.substr(past_stop), Grouping::typing);
  } else {
    edit_lines(buffer,
               [&](std::string_view line) { return line.empty() ? LineEdit{} : LineEdit{0, 0, level}; });
  }
}

void unindent(TextBuffer& buffer) {
  const std::string level = level_of(buffer);
  edit_lines(buffer, [&](std::string_view line) {
    const std::string_view blanks = indentation(line);
    const std::size_t removed = last_level_in(blanks, level);
    return LineEdit{blanks.size() - removed, removed};
  });
}

void toggle_comment(TextBuffer& buffer) {
  const auto [first, last] = selected_lines(buffer);
  bool has_code = false;
  std::size_t margin = std::string_view::npos;
  for (int number = first; number <= last; ++number) {
    const std::string_view line = buffer.line(number);
    if (is_all_blank(line)) continue;
    has_code = has_code || !is_comment(line);
    margin = std::min(margin, indentation(line).size());
  }
  edit_lines(buffer, [&](std::string_view line) {
    if (margin == std::string_view::npos) return LineEdit{line.size(), 0, "// "};
    if (!has_code) return uncommenting(line);
    return is_all_blank(line) ? LineEdit{} : LineEdit{margin, 0, "// "};
  });
}

}  // namespace ks::ui::code
