#include "io/tracks/tracks_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/tracking/contour_edits.h"
#include "core/tracking/outline.h"
#include "io/file/input_file.h"
#include "io/file/text_file.h"
#include "io/formats/csv.h"
#include "io/tracks/start_points.h"

namespace ks::io {
namespace {

constexpr std::array<std::string_view, 5> track_columns{"frame", "contour", "point", "x", "y"};
constexpr std::int64_t max_places = 50'000'000;  // points times frames

struct Entry {
  int line = 0;
  int frame = 0;
  std::string contour;
  int point = 0;
  TrackedPoint tracked;
};

bool is_rodinia_result(std::string_view text) {
  return lower_case(trim(text.substr(0, 64))).starts_with("total avi frames");
}

PointState state_in(const CsvTable& table, const CsvRow& row) {
  const std::string name = lower_case(table.cell(row, "state"));
  for (const PointState state : {PointState::ok, PointState::suspect, PointState::lost, PointState::manual}) {
    if (name.empty() || name == name_of(state)) return state;
  }
  throw Error(fmt::format("line {}: state must be ok, suspect, lost or manual, not '{}'", row.line, name));
}

float coordinate(double value, int line) {
  if (std::abs(value) > 4.0 * max_side)
    throw Error(fmt::format("line {}: {} px is far outside the frame", line, value));
  return static_cast<float>(value);
}

std::vector<Entry> csv_entries(std::string_view text) {
  const CsvTable table(text, track_columns);
  std::vector<Entry> entries;
  for (const CsvRow& row : table.rows()) {
    // Other trackers leave a lost point's place empty, or write NaN.
    const std::string x = lower_case(table.cell(row, "x"));
    if (x == "nan" || (x.empty() && table.cell(row, "y").empty())) continue;
    const double score =
        table.cell(row, "score").empty() ? 1 : std::clamp(table.number(row, "score"), -1.0, 1.0);
    entries.push_back(
        {row.line,
         whole_number(table, row, "frame"),
         contour_name(table, row),
         whole_number(table, row, "point"),
         {coordinate(table.number(row, "x"), row.line), coordinate(table.number(row, "y"), row.line),
          static_cast<float>(score), state_in(table, row)}});
  }
  return entries;
}

// Parses a line of Rodinia's coordinates, which count from 1.
std::vector<float> rodinia_numbers(std::string_view line, int line_number) {
  std::vector<float> numbers;
  while (!(line = trim(line)).empty()) {
    const std::string_view word = line.substr(0, line.find_first_of(" \t"));
    const std::optional<double> number = parse_real(word);
    if (!number) throw Error(fmt::format("line {}: '{}' must be a number", line_number, word));
    numbers.push_back(coordinate(*number - 1, line_number));
    line.remove_prefix(word.size());
  }
  return numbers;
}

std::vector<Entry> rodinia_entries(std::string_view text) {
  std::vector<Entry> entries;
  Entry next{.frame = -1, .contour = "", .tracked = {}};
  std::vector<float> rows;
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
      const std::vector<float> columns = rodinia_numbers(line, next.line);
      if (columns.size() != rows.size() || next.frame < 0)
        throw Error(fmt::format(
            "line {}: a frame's wall must have as many columns as rows; is the file cut short?", next.line));
      for (next.point = 0; next.point < std::ssize(rows); ++next.point) {
        next.tracked = {columns[next.point], rows[next.point]};
        entries.push_back(next);
      }
      rows.clear();
    }
  }
  if (!rows.empty())
    throw Error(fmt::format("line {}: these rows have no columns; is the file cut short?", next.line));
  return entries;
}

// Track files do not say whether a contour is closed. It counts as closed if its ends are about as near as
// other neighbouring points.
bool looks_closed(const std::vector<Point>& points) {
  const Outline open{points, false};
  double longest = 0;
  for (int edge = 0; edge < open.edges(); ++edge) longest = std::max(longest, open.length_of(edge));
  return points.size() > 2 && distance(points.front(), points.back()) < 1.5 * longest;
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

}  // namespace

bool holds_tracks(std::string_view text) {
  if (is_rodinia_result(text)) return true;
  try {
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

Tracks parse_tracks(std::string_view text, const SourceInfo& clip) {
  const std::vector<Entry> entries = is_rodinia_result(text) ? rodinia_entries(text) : csv_entries(text);
  if (entries.empty()) throw Error("it holds no tracks");
  Tracks tracks;
  std::map<std::string, int> contours;
  std::int64_t points = 0;
  int frames = 0;
  for (const Entry& entry : entries) {
    if (entry.frame >= clip.frames) {
      throw Error(fmt::format(
          "line {}: the clip has no frame {}; frames count from 0. Are these tracks of another clip?",
          entry.line, entry.frame));
    }
    const auto [found, is_new] = contours.emplace(entry.contour, tracks.start.size());
    if (is_new) tracks.start.push_back({.name = entry.contour});
    std::vector<Point>& known = tracks.start[found->second].points;
    const std::int64_t more = std::max<std::int64_t>(entry.point + 1LL - std::ssize(known), 0);
    points += more;
    frames = std::max(frames, entry.frame + 1);
    if (points > max_points || points * frames > max_places)
      throw Error(fmt::format("line {}: the limit is {} points, and {} points times frames", entry.line,
                              max_points, max_places));
    known.resize(known.size() + more);
  }
  for (const Entry& entry : entries) {
    const PointId id{contours.at(entry.contour), entry.point};
    if (tracks.at(id, entry.frame))
      throw Error(fmt::format("line {}: {} point {} is in frame {} twice; remove one", entry.line,
                              entry.contour, entry.point, entry.frame));
    tracks.set(id, entry.frame, entry.tracked);
  }
  for (int i = 0; i < std::ssize(tracks.start); ++i) take_start_points(tracks, i, clip.size);
  return tracks;
}

Tracks read_tracks(const std::filesystem::path& path, const SourceInfo& clip) {
  return naming_file(path, [&] { return parse_tracks(read_text(path), clip); });
}

}  // namespace ks::io
