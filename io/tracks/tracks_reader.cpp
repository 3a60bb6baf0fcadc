#include "io/tracks/tracks_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/tracking/contour_edits.h"
#include "io/file/input_file.h"
#include "io/source/selection.h"
#include "io/tracks/other_tools.h"

namespace ks::io {
namespace {

constexpr std::array<std::string_view, 5> track_columns{"frame", "contour", "point", "x", "y"};
constexpr std::int64_t max_places = 50'000'000;  // points times frames

bool is_rodinia_result(std::string_view text) {
  return lower_case(trim(text.substr(0, 64))).starts_with("total avi frames");
}

std::vector<Mark> csv_entries(std::string_view text) {
  const CsvTable table(text, track_columns);
  std::vector<Mark> entries;
  for (const CsvRow& row : table.rows()) {
    if (lacks_place(table, row, "x", "y")) continue;
    entries.push_back({row.line,
                       whole_number(table, row, "frame"),
                       contour_name(table, row),
                       whole_number(table, row, "point"),
                       {table.number(row, "x"), table.number(row, "y")}});
    read_quality(entries.back(), table, row);
  }
  return entries;
}

// Parses a line of Rodinia's coordinates, which count from 1.
std::vector<double> rodinia_numbers(std::string_view line, int line_number) {
  std::vector<double> numbers;
  while (!(line = trim(line)).empty()) {
    const std::string_view word = line.substr(0, line.find_first_of(" \t"));
    const std::optional<double> number = parse_real(word);
    if (!number) throw Error(fmt::format("line {}: '{}' must be a number", line_number, word));
    numbers.push_back(*number - 1);
    line.remove_prefix(word.size());
  }
  return numbers;
}

std::vector<Mark> rodinia_entries(std::string_view text) {
  std::vector<Mark> entries;
  Mark next{.frame = -1};
  std::vector<double> rows;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    const std::string line = lower_case(trim(text.substr(0, end)));
    text.remove_prefix(std::min(end + 1, text.size()));
    ++next.line;
    if (line.starts_with("---frame ") && line.ends_with("---") && line.size() > 12) {
      next.frame = parse_integer(line.substr(9, line.size() - 12)).value_or(-1);
    } else if (line == "--endo--" || line == "--epi--") {
      next.contour = line.substr(2, line.size() - 4);
    } else if (!next.contour.empty() && rows.empty()) {
      rows = rodinia_numbers(line, next.line);
    } else if (!next.contour.empty() && !line.empty()) {
      const std::vector<double> columns = rodinia_numbers(line, next.line);
      if (columns.size() != rows.size() || next.frame < 0)
        throw Error(fmt::format(
            "line {}: a frame's wall must have as many columns as rows; is the file cut short?", next.line));
      for (next.point = 0; next.point < std::ssize(rows); ++next.point) {
        next.place = {columns[next.point], rows[next.point]};
        entries.push_back(next);
      }
      rows.clear();
    }
  }
  if (!rows.empty())
    throw Error(fmt::format("line {}: these rows have no columns; is the file cut short?", next.line));
  return entries;
}

void take_start_points(Tracks& tracks, int index, Size frame_size) {
  Contour& contour = tracks.start[index];
  const auto complete = [&](int frame) {
    const auto points = tracks.points_of(index, frame);
    return !points.empty() && std::ranges::all_of(points, &TrackedPoint::known);
  };
  const int frames = static_cast<int>(tracks.frames.size());
  while (contour.frame < frames && !complete(contour.frame)) ++contour.frame;
  if (contour.frame == frames) {
    throw Error(fmt::format("no frame has all of the points 0 to {} of {}; points count from 0",
                            contour.points.size() - 1, contour.name));
  }
  for (int frame = 0; frame < frames; ++frame) {
    const auto points = tracks.points_of(index, frame);
    for (int i = 0; i < std::ssize(points); ++i) {
      if (frame == contour.frame || points[i].state == PointState::manual)
        place_point(contour, i, frame, clamped_to(points[i].place(), frame_size));
    }
  }
  contour.closed = looks_closed(contour.points);
}

TrackedPoint tracked_point_of(const Mark& mark) {
  for (const double value : {mark.place.x, mark.place.y}) {
    if (std::abs(value) > 4.0 * max_side)
      throw Error(fmt::format("{}{} px is far outside the frame", mark.where(), value));
  }
  return {static_cast<float>(mark.place.x), static_cast<float>(mark.place.y), mark.score, mark.state,
          mark.doubt};
}

}  // namespace

bool holds_tracks(std::string_view text) {
  if (is_rodinia_result(text)) return true;
  try {
    if (const std::optional<Marks> marks = parse_other_tools(text)) return marks->are_tracks();
    const CsvTable table(text, track_columns);
    // Start points may have both columns too, but list each contour in one frame.
    std::map<std::string_view, std::string_view> frames;
    return std::ranges::any_of(table.rows(), [&](const CsvRow& row) {
      return frames.emplace(table.cell(row, "contour"), table.cell(row, "frame")).first->second !=
             table.cell(row, "frame");
    });
  } catch (const Error&) {
    return false;
  }
}

Marks marks_in(std::string_view text, const SourceInfo& clip) {
  if (is_rodinia_result(text)) return {rodinia_entries(text)};
  std::optional<Marks> marks = parse_other_tools(text, planes_per_frame(clip));
  if (!marks) return {csv_entries(text)};
  marks->move_into(clip.crop);
  return std::move(*marks);
}

Tracks parse_tracks(std::string_view text, const SourceInfo& clip) {
  const Marks marks = marks_in(text, clip);
  const std::vector<Mark>& entries = marks.all;
  if (entries.empty()) throw Error("it holds no tracks");
  Tracks tracks;
  std::map<std::string, int> contours;
  std::int64_t points = 0;
  int frames = 0;
  for (const Mark& entry : entries) {
    if (entry.frame >= clip.frames) {
      throw Error(
          fmt::format("{}the clip has no frame {}; frames count from 0. Are these tracks of another clip?",
                      entry.where(), entry.frame));
    }
    const auto [found, is_new] = contours.emplace(entry.contour, tracks.start.size());
    if (is_new) tracks.start.push_back({.name = entry.contour});
    std::vector<Point>& known = tracks.start[found->second].points;
    const std::int64_t more = std::max<std::int64_t>(entry.point + 1LL - std::ssize(known), 0);
    points += more;
    frames = std::max(frames, entry.frame + 1);
    if (points > max_points || points * frames > max_places)
      throw Error(fmt::format("{}the limit is {} points, and {} points times frames", entry.where(),
                              max_points, max_places));
    known.resize(known.size() + more);
  }
  for (const Mark& entry : entries) {
    const PointId id{contours.at(entry.contour), entry.point};
    if (tracks.at(id, entry.frame))
      throw Error(fmt::format("{}{} point {} is in frame {} twice; remove one", entry.where(), entry.contour,
                              entry.point, entry.frame));
    tracks.set(id, entry.frame, tracked_point_of(entry));
  }
  for (int i = 0; i < std::ssize(tracks.start); ++i) take_start_points(tracks, i, clip.size);
  for (Contour& contour : tracks.start) {
    if (marks.closed.contains(contour.name)) contour.closed = marks.closed.at(contour.name);
  }
  return tracks;
}

std::string doubt_about_tracks(const Tracks& tracks, const SourceInfo& clip) {
  for (const std::vector<TrackedPoint>& frame : tracks.frames) {
    for (const TrackedPoint& point : frame) {
      if (point.state == PointState::ok && distance(point.place(), clamped_to(point.place(), clip.size)) > 1)
        return fmt::format("these tracks leave the {}x{} px frame; are they another clip's?", clip.size.width,
                           clip.size.height);
    }
  }
  if (std::ssize(tracks.frames) == clip.frames) return "";
  return fmt::format("these tracks end at frame {}, and the clip at frame {}; are they another clip's?",
                     tracks.frames.size() - 1, clip.frames - 1);
}

Tracks read_tracks(const std::filesystem::path& path, const SourceInfo& clip) {
  return naming_file(path, [&] { return parse_tracks(read_point_file(path), clip); });
}

}  // namespace ks::io
