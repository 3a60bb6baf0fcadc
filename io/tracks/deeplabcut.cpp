#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "io/tracks/other_tools.h"

// The header has a row each for the scorer, the individuals if there are several, the body parts and the
// coordinates. Each row after it is a frame.
namespace ks::io {
namespace {

constexpr std::string_view digits = "0123456789";
// DeepLabCut's own default, below which it draws no point.
constexpr double least_likelihood = 0.6;

struct BodyPart {
  std::string contour;
  std::size_t column;  // of its x
  bool has_likelihood;
};

std::string_view cell_at(const CsvRow& row, std::size_t column) {
  return column < row.cells.size() ? std::string_view(row.cells[column]) : std::string_view();
}

// The contour in a name such as "septum_3" or "endo3". Empty for any other name.
std::string contour_of_part(std::string_view part) {
  const std::string_view stem = part.substr(0, part.find_last_not_of(digits) + 1);
  if (stem == part) return "";
  if (stem.ends_with('_')) return usual_name(stem.substr(0, stem.size() - 1));
  const std::string name = usual_name(stem);
  return name == inner_wall || name == outer_wall ? name : "";
}

std::vector<BodyPart> body_parts(std::span<const CsvRow> header) {
  const CsvRow& coordinates = header.back();
  const CsvRow& names = header[header.size() - 2];
  std::vector<BodyPart> parts;
  std::map<std::string, std::pair<int, std::set<std::string_view>>> seen;  // repeats, and numbers since
  for (std::size_t column = 1; column < coordinates.cells.size(); ++column) {
    if (cell_at(coordinates, column) != "x" || cell_at(coordinates, column + 1) != "y") continue;
    const std::string_view part = cell_at(names, column);
    std::string contour = header.size() > 3 ? usual_name(cell_at(header[1], column)) : contour_of_part(part);
    if (header.size() == 3 && !contour.empty()) {
      // A number that comes again begins another contour, whose name differs only in its form.
      auto& [repeats, numbers] = seen[contour];
      const std::string_view number = part.substr(part.find_last_not_of(digits) + 1);
      if (!numbers.insert(number).second) {
        ++repeats;
        numbers = {number};
      }
      if (repeats > 0) contour += fmt::format(" ({})", repeats + 1);
    }
    parts.push_back({contour, column, cell_at(coordinates, column + 2) == "likelihood"});
  }
  if (std::ranges::count(parts, "", &BodyPart::contour) > 0) {
    for (BodyPart& part : parts) part.contour = default_contour_name(0, 1);
  }
  return parts;
}

// A row begins with its frame, or with the path of a labelled picture such as img042.png.
int frame_of_row(const CsvRow& row, std::size_t first_value) {
  std::string_view name = cell_at(row, first_value - 1);
  name = name.substr(name.find_last_of("/\\") + 1);
  name = name.substr(0, name.rfind('.'));
  name = name.substr(0, name.find_last_of(digits) + 1);
  const std::optional<int> frame = parse_integer(name.substr(name.find_last_not_of(digits) + 1));
  if (!frame)
    throw Error(fmt::format("line {}: '{}' names no frame; it must be a number, or end in one", row.line,
                            cell_at(row, first_value - 1)));
  return *frame;
}

std::optional<double> value_at(const CsvRow& row, std::size_t column) {
  const std::string_view cell = cell_at(row, column);
  if (cell.empty() || lower_case(cell) == "nan") return std::nullopt;
  if (const std::optional<double> value = csv_number(cell)) return value;
  throw Error(fmt::format("line {}: '{}' must be a number", row.line, cell));
}

Marks marks_in_rows(std::span<const CsvRow> header, std::span<const CsvRow> rows) {
  const std::vector<BodyPart> parts = body_parts(header);
  Marks marks;
  PointNumbers numbers;
  for (const BodyPart& part : parts) {
    if (static_cast<double>(parts.size()) * static_cast<double>(rows.size()) > 1e8)
      throw Error("it is past the limit of 100,000,000 points times frames");
    for (const CsvRow& row : rows) {
      const std::optional<double> x = value_at(row, part.column);
      const std::optional<double> y = value_at(row, part.column + 1);
      if (!x || !y) continue;
      const double likelihood = part.has_likelihood ? value_at(row, part.column + 2).value_or(1) : 1;
      marks.all.push_back({row.line,
                           frame_of_row(row, parts.front().column),
                           part.contour,
                           numbers.of(part.contour, std::to_string(part.column)),
                           {*x, *y},
                           static_cast<float>(std::clamp(likelihood, 0.0, 1.0)),
                           likelihood < least_likelihood ? PointState::suspect : PointState::ok});
    }
  }
  return marks;
}

}  // namespace

std::optional<Marks> parse_deeplabcut(std::string_view text) {
  if (text.find("bodyparts") == std::string_view::npos) return std::nullopt;
  for (const char separator : csv_separators) {
    const std::vector<CsvRow> rows = csv_rows(text, separator);
    const auto named = [&](std::string_view name) {
      return std::ranges::find_if(rows, [&](const CsvRow& row) { return row.cells.front() == name; });
    };
    const auto first = named("scorer");
    const auto last = named("coords");
    if (last != rows.end() && last - first >= 2)
      return marks_in_rows({first, last + 1}, {last + 1, rows.end()});
  }
  return std::nullopt;
}

}  // namespace ks::io
