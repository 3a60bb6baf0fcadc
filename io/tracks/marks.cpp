#include "io/tracks/marks.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <numbers>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/tracking/outline.h"

namespace ks::io {
namespace {

PointState state_in(const CsvTable& table, const CsvRow& row) {
  const std::string name = lower_case(table.cell(row, "state"));
  for (const PointState state : {PointState::ok, PointState::suspect, PointState::lost, PointState::manual}) {
    if (name.empty() || name == name_of(state)) return state;
  }
  throw Error(fmt::format("line {}: state must be ok, suspect, lost or manual, not '{}'", row.line, name));
}

}  // namespace

std::string Mark::where() const {
  return line > 0 ? fmt::format("line {}: ", line) : "";
}

bool Marks::are_tracks() const {
  std::map<std::string_view, int> frames;
  return std::ranges::any_of(all, [&](const Mark& mark) {
    return frames.emplace(mark.contour, mark.frame).first->second != mark.frame;
  });
}

void Marks::number_in_order() {
  std::map<std::string, std::map<int, int>> counts;
  for (Mark& mark : all) mark.point = counts[mark.contour][mark.frame]++;
  std::erase_if(counts, [](const auto& contour) {
    const std::map<int, int>& frames = contour.second;
    return std::ranges::all_of(frames,
                               [&](const auto& frame) { return frame.second == frames.begin()->second; });
  });
  for (Mark& mark : all) {
    if (!counts.contains(mark.contour)) continue;
    const auto given = closed.find(mark.contour);
    mark.contour += fmt::format(" in frame {}", mark.frame);
    if (given != closed.end()) closed.emplace(mark.contour, given->second);
  }
}

void Marks::move_into(const Crop& crop) {
  origin = {1.0 * crop.x, 1.0 * crop.y};
  for (Mark& mark : all) mark.place = mark.place - origin;
}

std::string default_contour_name(std::size_t index, std::size_t count) {
  return count == 1 ? std::string(inner_wall) : fmt::format("contour {}", index + 1);
}

std::string usual_name(std::string_view cell) {
  const std::string name(trim(cell));
  if (std::string lower = lower_case(name); lower == inner_wall || lower == outer_wall) return lower;
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> composed(
      utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(name.c_str())), std::free);
  return composed ? reinterpret_cast<const char*>(composed.get()) : name;
}

bool looks_closed(const std::vector<Point>& points) {
  const Outline open{points, false};
  double longest = 0;
  for (int edge = 0; edge < open.edges(); ++edge) longest = std::max(longest, open.length_of(edge));
  return points.size() > 2 && distance(points.front(), points.back()) < 1.5 * longest;
}

std::vector<Point> ellipse_points(Point centre, Point one_axis, Point other_axis) {
  constexpr int count = 20;
  std::vector<Point> points(count);
  for (int i = 0; i < count; ++i) {
    const double angle = 2 * std::numbers::pi * i / count;
    points[i] = centre + one_axis * std::cos(angle) + other_axis * std::sin(angle);
  }
  return points;
}

std::string contour_name(const CsvTable& table, const CsvRow& row) {
  const std::string_view name = table.cell(row, "contour");
  // The exact name counts only while it is still a form of the name, which the user may have changed.
  const std::string_view exact = table.cell(row, "exact_name");
  if (exact.size() > 2 && usual_name(exact.substr(1, exact.size() - 2)) == usual_name(name))
    return std::string(exact.substr(1, exact.size() - 2));
  if (name.empty())
    throw Error(fmt::format("line {}: the contour has no name; call it endo or epi, say", row.line));
  return usual_name(name);
}

int whole_number(const CsvTable& table, const CsvRow& row, std::string_view column) {
  const double number = table.number(row, column);
  if (number < 0 || number > 1e9 || number != std::floor(number))
    throw Error(fmt::format("line {}: {} must be a whole number from 0, not '{}'", row.line, column,
                            table.cell(row, column)));
  return static_cast<int>(number);
}

void read_quality(Mark& mark, const CsvTable& table, const CsvRow& row) {
  if (!table.cell(row, "score").empty())
    mark.score = static_cast<float>(std::clamp(table.number(row, "score"), -1.0, 1.0));
  mark.state = state_in(table, row);
  const std::string_view reason = table.cell(row, "reason");
  for (int i = 1; i < doubt_count; ++i) {
    const auto doubt = static_cast<Doubt>(i);
    if (reason == name_of(doubt) && mark.state == state_for(doubt)) mark.doubt = doubt;
  }
}

bool lacks_place(const CsvTable& table, const CsvRow& row, std::string_view x, std::string_view y) {
  return lower_case(table.cell(row, x)) == "nan" ||
         (table.cell(row, x).empty() && table.cell(row, y).empty());
}

}  // namespace ks::io
