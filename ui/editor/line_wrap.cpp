#include "ui/editor/line_wrap.h"

#include <algorithm>

namespace ks::ui::code {
namespace {

constexpr int hanging_columns = 2;

// The bytes of `rest` that go into a row. It takes one character at least, and blanks may stick out.
std::size_t bytes_that_fit(std::string_view rest, int columns) {
  const std::size_t first_word = indentation(rest.substr(0, columns)).size();
  std::size_t last_word = 0;
  int column = 0;
  for (std::size_t at = 0; at < rest.size(); at = next_character(rest, at)) {
    column = column_after(rest[at], column);
    if (at == 0) continue;
    if (at > first_word && is_blank(rest[at - 1]) && !is_blank(rest[at])) last_word = at;
    if (column > columns && (!is_blank(rest[at]) || is_blank(rest[at - 1])))
      return last_word > 0 && !is_blank(rest[at]) ? last_word : at;
  }
  return rest.size();
}

}  // namespace

void wrap_line(std::string_view text, Span span, int line, int columns, std::vector<Row>& rows) {
  const std::string_view whole = text.substr(span.begin, span.end - span.begin);
  const int indent = std::min(columns_in(indentation(whole)) + hanging_columns, columns / 3);
  Row row{.span = {span.begin, span.begin}, .line = line, .ends_line = false};
  while (!row.ends_line) {
    row.span.end += bytes_that_fit(whole.substr(row.span.begin - span.begin), columns - row.indent);
    row.ends_line = row.span.end == span.end;
    rows.push_back(row);
    row.span.begin = row.span.end;
    row.indent = indent;
    ++row.part;
  }
}

int column_in(std::string_view text, const Row& row, std::size_t at) {
  return row.indent + columns_in(text.substr(row.span.begin, at - row.span.begin));
}

std::size_t offset_in(std::string_view text, const Row& row, float column) {
  const std::string_view part = text.substr(row.span.begin, row.span.end - row.span.begin);
  const std::size_t at = offset_near(part, column - static_cast<float>(row.indent));
  // The gap between two rows belongs to the second.
  return row.span.begin + (at == part.size() && !row.ends_line ? previous_character(part, at) : at);
}

}  // namespace ks::ui::code
