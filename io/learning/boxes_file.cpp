#include "io/learning/boxes_file.h"

#include <fmt/core.h>

#include <map>

#include "io/file/input_file.h"
#include "io/file/paths.h"
#include "io/file/text_file.h"
#include "io/formats/csv.h"
#include "platform/paths.h"

namespace ks::io {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 5> box_columns{"filename", "x", "y", "width", "height"};

Box box_in(const CsvTable& table, const CsvRow& row) {
  const auto number = [&](std::string_view column) {
    const double value = table.number(row, column);
    if (std::abs(value) > max_side)
      throw Error(
          fmt::format("line {}: {} is {:g}, which lies outside any picture", row.line, column, value));
    return value;
  };
  const auto whole = [](double value) { return static_cast<int>(std::lround(value)); };
  const int x = whole(number("x"));
  const int y = whole(number("y"));
  const Box box{x, y, whole(number("x") + number("width")) - x, whole(number("y") + number("height")) - y};
  if (std::min(box.width, box.height) < least_box_side)
    throw Error(
        fmt::format("line {}: the box is {:g}x{:g} px, and each side needs at least {}; give sizes in pixels",
                    row.line, number("width"), number("height"), least_box_side));
  return box;
}

// For the columns that may be left out.
std::optional<int> index_in(const CsvTable& table, const CsvRow& row, std::string_view column) {
  if (table.cell(row, column).empty()) return std::nullopt;
  const double index = table.number(row, column);
  if (index < 0 || index > 1e9 || index != std::floor(index))
    throw Error(fmt::format("line {}: {} must be a whole number from 0 up", row.line, column));
  return static_cast<int>(index);
}

// A table from Windows has backslashes between its folders.
fs::path picture_in(const CsvTable& table, const CsvRow& row, const fs::path& folder) {
  std::string name(table.cell(row, "filename"));
  if (name.empty()) throw Error(fmt::format("line {}: it has no filename", row.line));
  std::error_code missing;
  fs::path path = platform::joined(folder, name);
  if (!fs::exists(path, missing)) {
    std::ranges::replace(name, '\\', '/');
    path = platform::joined(folder, name);
  }
  if (!fs::exists(path, missing))
    throw Error(fmt::format("line {}: there is no {}; names are paths from the table's folder", row.line,
                            path.string()));
  return platform::resolved(path);
}

Examples boxes_in(const CsvTable& table, const fs::path& folder) {
  Examples examples;
  std::map<std::tuple<fs::path, int, int, int>, std::size_t> places;
  for (const CsvRow& row : table.rows()) {
    const Selection selection{index_in(table, row, "series"), index_in(table, row, "channel")};
    const MarkedPicture named{
        picture_in(table, row, folder), index_in(table, row, "frame").value_or(0), {.selection = selection}};
    const std::tuple key(named.file, named.frame, selection.series.value_or(0),
                         selection.channel.value_or(0));
    const auto [place, is_new] = places.emplace(key, examples.size());
    if (is_new) examples.push_back(named);
    MarkedPicture& picture = examples[place->second];
    const bool is_blank =
        std::all_of(box_columns.begin() + 1, box_columns.end(),
                    [&](std::string_view column) { return table.cell(row, column).empty(); });
    if (!is_blank) {
      if (const Box box = box_in(table, row); std::ranges::count(picture.objects, box) == 0)
        picture.objects.push_back(box);
    }
    picture.is_background = picture.objects.empty();
    if (examples.size() > max_marked_pictures || picture.objects.size() > max_marks)
      throw Error(fmt::format("line {}: the limits are {} pictures, and {} boxes in each", row.line,
                              max_marked_pictures, max_marks));
  }
  if (object_count(examples) == 0) throw Error("it has no boxes; give a row for each object");
  return examples;
}

}  // namespace

bool holds_boxes(const fs::path& path) {
  return extension_of(path) == ".csv" &&
         naming_file(path, [&] { return CsvTable::find(read_text(path), box_columns).has_value(); });
}

Examples read_boxes(const fs::path& path) {
  return naming_file(path,
                     [&] { return boxes_in(CsvTable(read_text(path), box_columns), path.parent_path()); });
}

void write_boxes(OutputFile& file, const Examples& examples) {
  const fs::path folder = platform::resolved(platform::absolute(file.path()).parent_path());
  file.write("filename,x,y,width,height,frame,series,channel\n");
  for (const MarkedPicture& picture : examples) {
    const std::string relative = platform::portable_path(picture.file, folder);
    // A name that a spreadsheet would take for a formula still has to lead to its file.
    const std::string name = csv_text(relative.find_first_of("=+-@") == 0 ? "./" + relative : relative);
    const auto cell = [](std::optional<int> index) { return index ? std::to_string(*index) : ""; };
    const std::string place = fmt::format("{},{},{}", picture.frame, cell(picture.reading.selection.series),
                                          cell(picture.reading.selection.channel));
    if (picture.is_background && picture.objects.empty()) file.write(fmt::format("{},,,,,{}\n", name, place));
    for (const Box& box : picture.objects)
      file.write(fmt::format("{},{},{},{},{},{}\n", name, box.x, box.y, box.width, box.height, place));
  }
}

std::string detection_rows(std::string_view name, int frame, const std::vector<Detection>& found) {
  const std::string cell = csv_text(name);
  std::string rows;
  for (const auto& [box, score, column, row] : found)
    rows +=
        fmt::format("{},{},{},{},{},{},{:.6f}\n", cell, frame, box.x, box.y, box.width, box.height, score);
  return rows;
}

}  // namespace ks::io
