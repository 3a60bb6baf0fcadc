#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "core/base/error.h"
#include "io/tracks/other_tools.h"

namespace ks::io {
namespace {

bool has_column(const CsvTable& table, std::string_view name) {
  return std::ranges::count(table.columns(), name) > 0;
}

// napari's axes are those of the array: the frame if there is one, then y, then x.
Mark napari_mark(const CsvTable& table, const CsvRow& row) {
  int axes = 2;
  while (has_column(table, fmt::format("axis-{}", axes))) ++axes;
  const double frame = axes > 2 ? std::round(table.number(row, "axis-0")) : 0;
  if (frame < 0 || frame > 1e9)
    throw Error(fmt::format("line {}: axis-0 must be a frame, counted from 0, not {}", row.line, frame));
  return {.line = row.line,
          .frame = static_cast<int>(frame),
          .place = {table.number(row, fmt::format("axis-{}", axes - 1)),
                    table.number(row, fmt::format("axis-{}", axes - 2))}};
}

Marks napari_points(const CsvTable& table) {
  const std::string_view identity = has_column(table, "point") ? "point" : "track_id";
  Marks marks;
  PointNumbers numbers;
  for (const CsvRow& row : table.rows()) {
    Mark mark = napari_mark(table, row);
    mark.contour = table.cell(row, "contour").empty() ? default_contour_name(0, 1) : contour_name(table, row);
    mark.point = numbers.of(mark.contour, table.cell(row, identity));
    if (has_column(table, "contour")) read_quality(mark, table, row);
    marks.all.push_back(std::move(mark));
  }
  if (!has_column(table, identity)) marks.number_in_order();
  return marks;
}

Marks napari_shapes(const CsvTable& table) {
  std::map<int, std::pair<std::string_view, std::vector<Mark>>> shapes;
  for (const CsvRow& row : table.rows()) {
    auto& [kind, corners] = shapes[whole_number(table, row, "index")];
    kind = table.cell(row, "shape-type");
    corners.push_back(napari_mark(table, row));
  }
  if (shapes.size() > max_points)
    throw Error(fmt::format("it holds {} shapes, and the limit is {}", shapes.size(), max_points));
  // Shapes that each have a frame of their own are one contour over time.
  std::set<int> frames;
  for (const auto& [index, shape] : shapes) frames.insert(shape.second.front().frame);
  const std::size_t contours = frames.size() == shapes.size() ? 1 : shapes.size();
  Marks marks;
  for (const auto& [index, shape] : shapes) {
    const auto& [kind, corners] = shape;
    Mark mark = corners.front();
    mark.contour = default_contour_name(marks.closed.size(), contours);
    marks.closed[mark.contour] = kind != "path" && kind != "line";
    std::vector<Point> places;
    for (const Mark& corner : corners) places.push_back(corner.place);
    // An ellipse is saved as the corners of its box.
    if (kind == "ellipse" && places.size() == 4)
      places = ellipse_points((places[0] + places[2]) * 0.5, (places[1] - places[0]) * 0.5,
                              (places[3] - places[0]) * 0.5);
    for (const Point place : places) {
      mark.place = place;
      marks.all.push_back(mark);
    }
  }
  marks.number_in_order();
  return marks;
}

}  // namespace

std::optional<Marks> parse_napari(std::string_view text) {
  if (text.find("axis-1") == std::string_view::npos) return std::nullopt;
  const std::optional<CsvTable> table =
      CsvTable::find(text, std::array<std::string_view, 2>{"axis-0", "axis-1"});
  if (!table || has_column(*table, "x")) return std::nullopt;
  return has_column(*table, "shape-type") ? napari_shapes(*table) : napari_points(*table);
}

}  // namespace ks::io
