#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ks::io {

struct CsvRow {
  int line = 0;  // from 1
  std::vector<std::string> cells{};
  bool begins_with_quote = false;
  bool has_stray_quote = false;
};

inline constexpr std::array csv_separators{',', ';', '\t', '|'};

// The rows that are not empty, for a file with no header or several. Throws Error past the limits.
std::vector<CsvRow> csv_rows(std::string_view text, char separator);
// A cell's number, with a decimal point or comma.
std::optional<double> csv_number(std::string_view cell);

// A table as people save it: with commas, semicolons, tabs or bars, quotes, a title above the header,
// empty rows, comments, and columns in any order and letter case.
class CsvTable {
 public:
  // The header is the first row that has all of these lower-case names. Throws Error if there is none.
  CsvTable(std::string_view text, std::span<const std::string_view> required_columns);
  // The same, but returns nothing if no row has those names.
  static std::optional<CsvTable> find(std::string_view text,
                                      std::span<const std::string_view> required_columns);

  const std::vector<std::string>& columns() const { return columns_; }
  const std::vector<CsvRow>& rows() const { return rows_; }
  // A cell's text; empty if there is no such column, or the row ends before it.
  std::string_view cell(const CsvRow& row, std::string_view column) const;
  // Parses a cell's number, with a decimal point or comma. Throws Error, naming the line, for anything else.
  double number(const CsvRow& row, std::string_view column) const;

 private:
  CsvTable() = default;
  bool read(std::string_view text, std::span<const std::string_view> required_columns);

  std::vector<std::string> columns_;
  std::vector<CsvRow> rows_;
};

// A user's text as one cell, which a spreadsheet will not take for a formula.
std::string csv_text(std::string_view text);

}  // namespace ks::io
