#include "io/tracks/other_tools.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "io/file/input_file.h"
#include "io/file/text_file.h"

namespace ks::io {
namespace {

// The words of a line such as "40 30", "40,30", "(40, 30)" or "40,5;30,5".
std::vector<std::string> pair_words(std::string line) {
  std::ranges::replace_if(
      line, [](char c) { return std::string_view(";|\t()[]\"").find(c) != std::string_view::npos; }, ' ');
  std::vector<std::string> words;
  for (std::string_view word : split(line, ' ')) {
    if (word.ends_with(',')) word.remove_suffix(1);
    if (!word.empty()) words.emplace_back(word);
  }
  if (words.size() != 1) return words;
  const std::vector<std::string_view> parts = split(words.front(), ',');
  return {parts.begin(), parts.end()};
}

// Rodinia's input.txt may be laid out in any way: four constants, of which alpha is the last, two counts, and
// then two numbers for each point.
bool is_rodinia_in_pairs(const std::vector<Mark>& pairs) {
  return pairs.size() > 3 && pairs[1].place.y <= 1 &&
         pairs[2].place.x + pairs[2].place.y + 3 == static_cast<double>(pairs.size());
}

std::optional<Marks> parse_bare_pairs(std::string_view text) {
  Marks marks;
  int number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    const std::vector<std::string> words = pair_words(lower_case(trim(line)));
    if (words.empty() || words.front().starts_with('#') || words == std::vector<std::string>{"x", "y"})
      continue;
    const std::optional<double> x = csv_number(words.front());
    const std::optional<double> y = csv_number(words.back());
    if (words.size() != 2 || !x || !y) return std::nullopt;
    marks.all.push_back({.line = number, .contour = default_contour_name(0, 1), .place = {*x, *y}});
  }
  if (marks.all.empty() || is_rodinia_in_pairs(marks.all)) return std::nullopt;
  marks.number_in_order();
  return marks;
}

// The first of these columns that the table has, or "-", which no table has. ImageJ's Manual Tracking adds
// "n°".
std::string first_column(const CsvTable& table, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    for (const std::string& column : table.columns()) {
      if (column == name || column.starts_with(std::string(name) + " n")) return column;
    }
  }
  return "-";
}

// ImageJ's Results have measurements beside the place, or an unnamed first column that counts from 1.
bool is_from_imagej(const CsvTable& table) {
  return first_column(table, {"slice", "area", "mean"}) != "-" ||
         (table.columns().front().empty() && !table.rows().empty() &&
          table.rows().front().cells.front() == "1");
}

// Any table with the columns x and y. One that names its rows is ours, or else would lose those names.
std::optional<Marks> parse_xy_table(std::string_view text) {
  const std::optional<CsvTable> table = CsvTable::find(text, std::array<std::string_view, 2>{"x", "y"});
  if (!table || first_column(*table, {"contour", "name"}) != "-") return std::nullopt;
  const bool imagej = is_from_imagej(*table);
  const std::string frame = first_column(*table, {"frame", "slice", "t"});
  const std::string identity = first_column(*table, {"point", "track_id", "track", "particle"});
  Marks marks{.may_be_calibrated = imagej};
  PointNumbers numbers;
  for (const CsvRow& row : table->rows()) {
    if (lacks_place(*table, row, "x", "y")) continue;
    Mark mark{.line = row.line,
              .contour = default_contour_name(0, 1),
              .place = {table->number(row, "x"), table->number(row, "y")}};
    // ImageJ counts frames from 1. It gives an area's centre from the picture's corner, but a point as its
    // pixel.
    if (!table->cell(row, frame).empty())
      mark.frame = std::max(whole_number(*table, row, frame) - (imagej ? 1 : 0), 0);
    if (imagej && csv_number(table->cell(row, "area")) > 0) mark.place = mark.place - Point{0.5, 0.5};
    mark.point = numbers.of(mark.contour, table->cell(row, identity));
    marks.all.push_back(std::move(mark));
  }
  if (identity == "-") marks.number_in_order();
  return marks;
}

}  // namespace

std::string read_point_file(const std::filesystem::path& path) {
  const std::string bytes = read_small_file(path);
  return may_be_imagej_rois(bytes) ? bytes : decode_text(bytes);
}

std::optional<Marks> parse_other_tools(std::string_view content) {
  for (const auto parse :
       {parse_imagej_rois, parse_bare_pairs, parse_deeplabcut, parse_napari, parse_xy_table}) {
    if (std::optional<Marks> marks = parse(content)) return marks;
  }
  return std::nullopt;
}

}  // namespace ks::io
