#include "io/formats/csv.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

namespace ks::io {
namespace {

constexpr int max_lines = 1'000'000;
constexpr std::size_t max_cells = 8'000'000;
constexpr std::size_t max_columns = 1000;

// Whether a spreadsheet would take the text for a formula. Some drop leading spaces before they check.
// A text that only has apostrophes before a formula counts too, so that it is not taken for an escaped one.
bool is_like_formula(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of('\''), text.size()));
  return text.find_first_of("\t\r") == 0 || trim(text).find_first_of("=+-@") == 0;
}

// Takes a quoted cell's content from the front of `text`, which begins with its opening quote.
std::optional<std::string> take_quoted(std::string_view& text) {
  std::string content;
  for (std::size_t i = 1; i < text.size(); ++i) {
    if (text[i] == '"' && text.substr(++i, 1) != "\"") {
      text.remove_prefix(i);
      return content;
    }
    content += text[i];
  }
  return std::nullopt;
}

// Takes a cell from the front of `text`, up to the character that ends it.
std::string take_cell(std::string_view& text, std::string_view ends, CsvRow& row, int& line) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  const bool opens = text.starts_with('"');
  row.begins_with_quote |= opens && row.cells.empty();
  const std::optional<std::string> quoted = opens ? take_quoted(text) : std::nullopt;
  const std::string_view rest = text.substr(0, text.find_first_of(ends));
  text.remove_prefix(rest.size());

  std::string cell = quoted.value_or("");
  const auto breaks = static_cast<int>(std::ranges::count(cell, '\n'));
  line += breaks;
  // A quote that is closed by the opening one of a later line has swallowed the rows between.
  row.has_stray_quote |= opens && (!quoted || (breaks > 0 && !trim(rest).empty()));
  cell += rest;
  // Removes the apostrophe with which csv_text keeps a name from being a formula.
  if (cell.starts_with('\'') && is_like_formula(cell.substr(1))) cell.erase(0, 1);
  return std::string(trim(cell));
}

// Whether the row could hold a point's coordinates, which takes two numbers.
bool holds_a_place(const CsvRow& row) {
  return std::ranges::count_if(row.cells,
                               [](const std::string& cell) { return csv_number(cell).has_value(); }) >= 2;
}

// "X (px)" and "# x" are both the column x.
std::vector<std::string> column_names(const CsvRow& row) {
  std::vector<std::string> names;
  for (std::string_view cell : row.cells) {
    if (cell.starts_with('#')) cell.remove_prefix(1);
    std::string name = lower_case(trim(cell));
    if (name.ends_with("(px)") || name.ends_with("[px]")) name = trim(name.substr(0, name.size() - 4));
    names.push_back(name);
  }
  return names;
}

}  // namespace

std::vector<CsvRow> csv_rows(std::string_view text, char separator) {
  const std::string cell_ends{separator, '\n'};
  std::vector<CsvRow> rows;
  std::size_t cells = 0;
  for (int line = 1; !text.empty(); ++line) {
    CsvRow row{.line = line};
    for (bool more = true; more;) {
      if (line > max_lines || ++cells > max_cells)
        throw Error(fmt::format("it is past the limit of {} lines and {} cells; save only what is needed",
                                max_lines, max_cells));
      row.cells.push_back(take_cell(text, cell_ends, row, line));
      more = text.starts_with(separator);
      if (!text.empty()) text.remove_prefix(1);
    }
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (!row.cells.empty()) rows.push_back(std::move(row));
  }
  return rows;
}

std::optional<double> csv_number(std::string_view cell) {
  std::string text(cell);
  std::ranges::replace(text, ',', '.');
  return parse_real(text);
}

CsvTable::CsvTable(std::string_view text, std::span<const std::string_view> required_columns) {
  if (!read(text, required_columns))
    throw Error(
        fmt::format("no line names the columns {}; add that header", fmt::join(required_columns, ",")));
}

std::optional<CsvTable> CsvTable::find(std::string_view text,
                                       std::span<const std::string_view> required_columns) {
  CsvTable table;
  if (!table.read(text, required_columns)) return std::nullopt;
  return table;
}

bool CsvTable::read(std::string_view text, std::span<const std::string_view> required_columns) {
  const auto is_header = [&](const CsvRow& row) {
    const std::vector<std::string> names = column_names(row);
    return std::ranges::all_of(required_columns,
                               [&](std::string_view name) { return std::ranges::count(names, name) > 0; });
  };
  for (const char separator : csv_separators) {
    std::vector<CsvRow> rows = csv_rows(text, separator);
    const auto header = std::ranges::find_if(rows, is_header);
    if (header == rows.end()) continue;

    columns_ = column_names(*header);
    if (columns_.size() > max_columns)
      throw Error(
          fmt::format("it has {} columns, and the limit is {}; remove some", columns_.size(), max_columns));
    for (CsvRow& row : std::span(header + 1, rows.end())) {
      if (row.has_stray_quote)
        throw Error(
            fmt::format("line {} opens a quote that it does not close; close or remove it", row.line));
      // Not every # begins a comment, since "#1" may be a name.
      const std::string& first = row.cells.front();
      const bool is_comment = (first.starts_with('#') && row.cells.size() < required_columns.size()) ||
                              (first.starts_with("# ") && !row.begins_with_quote && !holds_a_place(row));
      if (is_comment || column_names(row) == columns_) continue;
      if (row.cells.size() > columns_.size()) {
        throw Error(
            fmt::format("line {} has {} values for {} columns; if its numbers have decimal commas, separate "
                        "the columns with semicolons",
                        row.line, row.cells.size(), columns_.size()));
      }
      rows_.push_back(std::move(row));
    }
    return true;
  }
  return false;
}

std::string_view CsvTable::cell(const CsvRow& row, std::string_view column) const {
  if (std::ranges::count(columns_, column) > 1)
    throw Error(fmt::format("two columns are named {}; remove one", column));
  const auto index = static_cast<std::size_t>(std::ranges::find(columns_, column) - columns_.begin());
  return index < row.cells.size() ? std::string_view(row.cells[index]) : std::string_view();
}

double CsvTable::number(const CsvRow& row, std::string_view column) const {
  const std::optional<double> value = csv_number(cell(row, column));
  if (!value)
    throw Error(fmt::format("line {}: {} must be a number, not '{}'", row.line, column, cell(row, column)));
  return *value;
}

std::string csv_text(std::string_view text) {
  const bool like_formula = is_like_formula(text);
  if (!like_formula && !trim(text).starts_with("# ") &&
      text.find_first_of(",;\"\n\r\t") == std::string_view::npos)
    return std::string(text);
  std::string quoted = like_formula ? "\"'" : "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace ks::io
