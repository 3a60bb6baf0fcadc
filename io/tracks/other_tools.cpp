#include "io/tracks/other_tools.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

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

// Whether a line such as "# y, x" names the columns with y first. Nothing for any other line.
std::optional<bool> names_y_first(std::string_view line) {
  using Words = std::vector<std::string>;
  std::string text(line);
  std::ranges::replace_if(text, [](char c) { return c == '#' || c == ','; }, ' ');
  Words words = pair_words(text);
  std::erase(words, "px");
  if (words == Words{"x", "y"}) return false;
  if (words == Words{"y", "x"} || words == Words{"row", "col"} || words == Words{"row", "column"})
    return true;
  return std::nullopt;
}

struct PairLines {
  Marks marks;
  std::vector<std::pair<int, std::string_view>> others;  // the lines that are no pair, with their numbers
};

// Gives no pairs if the text begins with a longer line, or has many others.
PairLines pair_lines(std::string_view text) {
  constexpr std::size_t most_others = 100;
  PairLines found;
  bool y_first = false;
  int number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    const std::string lower = lower_case(trim(line));
    const std::vector<std::string> words = pair_words(lower);
    if (words.empty()) continue;
    const std::optional<double> first = csv_number(words.front());
    const std::optional<double> second = csv_number(words.back());
    if (words.size() == 2 && first && second) {
      found.marks.all.push_back({.line = number,
                                 .contour = default_contour_name(0, 1),
                                 .place = y_first ? Point{*second, *first} : Point{*first, *second}});
    } else if (const std::optional<bool> order = names_y_first(lower)) {
      y_first = *order;
    } else if (!words.front().starts_with('#')) {
      if ((found.marks.all.empty() && words.size() > 2) || found.others.size() == most_others) return {};
      found.others.emplace_back(number, trim(line));
    }
  }
  return found;
}

std::optional<Marks> parse_bare_pairs(std::string_view text) {
  auto [marks, others] = pair_lines(text);
  if (marks.all.empty() || !others.empty() || is_rodinia_in_pairs(marks.all)) return std::nullopt;
  marks.number_in_order();
  return marks;
}

// For a file of no other kind, in which most lines are pairs. Rodinia's second pair ends in alpha.
void refuse_faulty_pairs(std::string_view text) {
  const auto [marks, others] = pair_lines(text);
  if (others.empty() || marks.all.size() <= others.size() || marks.all[1].place.y <= 1) return;
  throw Error(fmt::format("line {}: '{:.40}' must be two numbers, x and y", others.front().first,
                          others.front().second));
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

// ImageJ's Results have slices, an unnamed first column that counts from 1, or measurements in its own
// spelling. They have no frame 0.
bool is_from_imagej(const CsvTable& table, std::string_view text, const std::string& frame) {
  const auto spells = [&](std::string_view name) { return text.find(name) != std::string_view::npos; };
  if (std::ranges::any_of(table.rows(),
                          [&](const CsvRow& row) { return csv_number(table.cell(row, frame)) == 0; }))
    return false;
  return first_column(table, {"slice"}) != "-" ||
         ((spells("Area") || spells("Mean")) && (spells("X,Y") || spells("X\tY"))) ||
         (table.columns().front().empty() && !table.rows().empty() &&
          table.rows().front().cells.front() == "1");
}

// One of the rows that ImageJ's Summarize adds.
bool is_summary(const CsvTable& table, const CsvRow& row) {
  return std::ranges::any_of(std::array{"Mean", "SD", "Min", "Max"}, [&](std::string_view name) {
    return table.cell(row, "label") == name || row.cells.front() == name;
  });
}

// TrackMate's table of spots. Up to three more rows of names and units follow its header.
std::optional<Marks> parse_trackmate(std::string_view text) {
  if (text.find("POSITION_X") == std::string_view::npos) return std::nullopt;
  const std::optional<CsvTable> table =
      CsvTable::find(text, std::array<std::string_view, 4>{"position_x", "position_y", "frame", "track_id"});
  if (!table) return std::nullopt;
  Marks marks{.may_be_calibrated = true};
  PointNumbers numbers;
  for (const CsvRow& row : table->rows()) {
    if (const std::string_view unit = table->cell(row, "position_x"); unit.starts_with('(')) {
      if (!unit.starts_with("(pixel"))
        throw Error(fmt::format(
            "TrackMate gives these places in {}; remove the clip's scale in ImageJ, and track it again",
            unit));
      marks.may_be_calibrated = false;
    }
    if (!csv_number(table->cell(row, "track_id"))) continue;  // names, or a spot of no track
    const std::string contour = default_contour_name(0, 1);
    marks.all.push_back({row.line,
                         whole_number(*table, row, "frame"),
                         contour,
                         numbers.of(contour, table->cell(row, "track_id")),
                         {table->number(row, "position_x"), table->number(row, "position_y")}});
  }
  return marks;
}

// Whether the column `name` groups the rows, and does not just label each point.
bool names_contours(const CsvTable& table) {
  std::set<std::string> taken{std::string(inner_wall), std::string(outer_wall)};
  const std::string column = first_column(table, {"name"});
  return column != "-" && !std::ranges::all_of(table.rows(), [&](const CsvRow& row) {
           return taken.insert(lower_case(table.cell(row, column))).second;
         });
}

// Any table with the columns x and y. One that names contours is ours, or else would lose those names.
std::optional<Marks> parse_xy_table(std::string_view text) {
  const std::optional<CsvTable> table = CsvTable::find(text, std::array<std::string_view, 2>{"x", "y"});
  if (!table || first_column(*table, {"contour"}) != "-" || names_contours(*table)) return std::nullopt;
  const std::string frame = first_column(*table, {"frame", "slice", "t"});
  const bool imagej = is_from_imagej(*table, text, frame);
  const std::string identity = first_column(*table, {"point", "track_id", "track", "particle"});
  Marks marks{.may_be_calibrated = imagej};
  PointNumbers numbers;
  for (const CsvRow& row : table->rows()) {
    if (lacks_place(*table, row, "x", "y") || (imagej && is_summary(*table, row))) continue;
    Mark mark{.line = row.line,
              .contour = default_contour_name(0, 1),
              .place = {table->number(row, "x"), table->number(row, "y")}};
    // ImageJ counts frames from 1. It gives an area's centre from the picture's corner, but a point as its
    // pixel.
    if (!table->cell(row, frame).empty()) mark.frame = whole_number(*table, row, frame) - (imagej ? 1 : 0);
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

std::optional<Marks> parse_other_tools(std::string_view content, int planes) {
  if (std::optional<Marks> marks = parse_imagej_rois(content, planes)) return marks;
  for (const auto parse :
       {parse_bare_pairs, parse_deeplabcut, parse_napari, parse_trackmate, parse_xy_table}) {
    if (std::optional<Marks> marks = parse(content)) return marks;
  }
  refuse_faulty_pairs(content);
  return std::nullopt;
}

}  // namespace ks::io
