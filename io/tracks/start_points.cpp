#include "io/tracks/start_points.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <sstream>

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/operations/track.h"
#include "core/tracking/contour_edits.h"
#include "io/file/input_file.h"
#include "io/source/selection.h"
#include "io/tracks/other_tools.h"
#include "io/tracks/tracks_reader.h"

namespace ks::io {
namespace {

void check_count(std::int64_t count) {
  if (count == 0) throw Error("it holds no points; add some");
  if (count > max_points)
    throw Error(fmt::format("it holds {} points, and the limit is {}", count, max_points));
}

// `origin` is the place in the file from which the point counts.
void check_inside(Point point, const SourceInfo& clip, const std::string& where, Point origin = {}) {
  if (is_inside(point, clip.size)) return;
  const auto [x, y, size] = clip.crop;
  const std::string outside =
      fmt::format("{}the point ({:g}, {:g}) is outside the", where, point.x + origin.x, point.y + origin.y);
  if (clip.crop == Crop{})
    throw Error(fmt::format("{} {}x{} px frame; are these points for another clip?", outside, clip.size.width,
                            clip.size.height));
  const bool from_corner = origin.x != x || origin.y != y;
  throw Error(fmt::format("{} crop {},{},{}x{}{}; choose a crop that holds it", outside, x, y, size.width,
                          size.height, from_corner ? ", from whose corner this file counts" : ""));
}

std::vector<std::string> words_of(std::string_view text) {
  std::istringstream stream{std::string(text)};
  std::vector<std::string> words;
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

bool is_rodinia(const std::vector<std::string>& words) {
  return words.size() >= 3 && parse_real(words[0]) && parse_real(words[1]) && parse_real(words[2]);
}

StartPoints parse_rodinia(std::vector<std::string> words, const SourceInfo& clip) {
  constexpr std::size_t header_words = 6;
  if (words.size() < header_words)
    throw Error("a Rodinia input starts with 't s max-move alpha' and two counts");
  std::ranges::replace(words[3], ',', '.');
  StartPoints start{
      .contours = {},
      .constants = {
          {"template", words[0]}, {"search", words[1]}, {"max-move", words[2]}, {"alpha", words[3]}}};
  try {
    Parameters trial(make_operation(track_operation()));
    start.apply_constants(trial);
  } catch (const UsageError& error) {
    throw Error(fmt::format("line 1: {}", error.what()));
  }

  const auto count_in_word = [&](std::size_t index) {
    const std::optional<int> number = parse_integer(words[index]);
    if (!number || *number < 0)
      throw Error(fmt::format("'{}' must be a whole number, 0 or more", words[index]));
    return static_cast<std::size_t>(*number);
  };
  const std::size_t total = count_in_word(4) + count_in_word(5);
  check_count(static_cast<std::int64_t>(total));
  if (words.size() != header_words + 2 * total) {
    throw Error(fmt::format("{} points need {} numbers for their rows and columns, and there are {}", total,
                            2 * total, words.size() - header_words));
  }
  std::size_t first_row = header_words;
  for (const auto& [name, count] :
       {std::pair(inner_wall, count_in_word(4)), std::pair(outer_wall, count_in_word(5))}) {
    Contour contour{.name = std::string(name)};
    for (std::size_t i = 0; i < count; ++i) {
      contour.points.push_back({static_cast<double>(count_in_word(first_row + count + i)) - 1,
                                static_cast<double>(count_in_word(first_row + i)) - 1});
      check_inside(contour.points.back(), clip, fmt::format("{} point {}: ", name, i));
    }
    first_row += 2 * count;
    if (count > 0) start.contours.push_back(std::move(contour));
  }
  return start;
}

std::optional<bool> is_closed(const CsvTable& table, const CsvRow& row) {
  const std::string text = lower_case(table.cell(row, "closed"));
  if (text.empty()) return std::nullopt;
  if (text == "true" || text == "yes") return true;
  if (text == "false" || text == "no") return false;
  const double number = table.number(row, "closed");
  if (number != 0 && number != 1)
    throw Error(fmt::format("line {}: closed must be 1 or 0, not '{}'", row.line, text));
  return number == 1;
}

int frame_in(const CsvTable& table, const CsvRow& row, int frames) {
  const int frame = table.cell(row, "frame").empty() ? 0 : whole_number(table, row, "frame");
  if (frame >= frames)
    throw Error(fmt::format("line {}: the clip has no frame {}; frames count from 0, and the last is {}",
                            row.line, frame, frames - 1));
  return frame;
}

Point place_in(const CsvTable& table, const CsvRow& row, const SourceInfo& clip) {
  const Point place{table.number(row, "x"), table.number(row, "y")};
  check_inside(place, clip, fmt::format("line {}: ", row.line));
  return place;
}

void add_correction(Contours& contours, const CsvTable& table, const CsvRow& row, const SourceInfo& clip) {
  const std::string name = contour_name(table, row);
  const PointId id{find_contour(contours, name).value_or(-1), whole_number(table, row, "corrects")};
  if (!contains(contours, id))
    throw Error(fmt::format("line {}: there is no {} point {} to correct", row.line, name, id.point));
  const int frame = frame_in(table, row, clip.frames);
  if (std::ranges::count(key_frames(contours[id.contour], id.point), frame) > 0)
    throw Error(
        fmt::format("line {}: {} point {} already has a place in frame {}", row.line, name, id.point, frame));
  place_point(contours[id.contour], id.point, frame, place_in(table, row, clip));
}

Contours parse_csv(std::string_view text, const SourceInfo& clip) {
  constexpr std::array<std::string_view, 3> required{"contour", "x", "y"};
  const CsvTable table(text, required);
  const auto is_start = [&](const CsvRow& row) { return table.cell(row, "corrects").empty(); };
  const std::int64_t count = std::ranges::count_if(table.rows(), is_start);
  if (std::ssize(table.rows()) - count > max_points)
    throw Error(fmt::format("the limit is {} corrections", max_points));
  Contours contours;
  std::vector<bool> closed_is_given;
  for (const CsvRow& row : table.rows() | std::views::filter(is_start) | std::views::take(max_points)) {
    const std::string name = contour_name(table, row);
    const std::size_t index = find_contour(contours, name).value_or(contours.size());
    const int frame = frame_in(table, row, clip.frames);
    if (index == contours.size()) {
      contours.push_back({.name = name, .frame = frame});
      closed_is_given.push_back(false);
    }
    Contour& contour = contours[index];
    if (const std::optional<bool> closed = is_closed(table, row)) {
      if (closed_is_given[index] && contour.closed != *closed) {
        throw Error(
            fmt::format("line {}: the contour {} is both closed and open; choose one", row.line, name));
      }
      contour.closed = *closed;
      closed_is_given[index] = true;
    }
    if (frame != contour.frame) {
      throw Error(fmt::format(
          "line {}: the contour {} starts in frame {}, not {}; if these are tracks, keep one frame of them",
          row.line, name, contour.frame, frame));
    }
    contour.points.push_back(place_in(table, row, clip));
  }
  check_count(count);
  for (const CsvRow& row : table.rows()) {
    if (!is_start(row)) add_correction(contours, table, row, clip);
  }
  return contours;
}

// A contour from the first frame that has all of its points, and is sure of them if any frame is.
Contour first_whole_frame(const std::vector<const Mark*>& marks, const SourceInfo& clip, Point origin) {
  std::map<int, std::map<int, const Mark*>> frames;
  std::size_t points = 0;
  for (const Mark* mark : marks) {
    frames[mark->frame].emplace(mark->point, mark);
    points = std::max<std::size_t>(points, mark->point + 1);
  }
  Contour contour{.name = marks.front()->contour};
  const auto is_whole = [&](const auto& frame) { return frame.second.size() == points; };
  auto whole = std::ranges::find_if(frames, [&](const auto& frame) {
    return is_whole(frame) && std::ranges::all_of(frame.second, [](const auto& point) {
             return point.second->state == PointState::ok || point.second->state == PointState::manual;
           });
  });
  if (whole == frames.end()) whole = std::ranges::find_if(frames, is_whole);
  if (whole == frames.end())
    throw Error(fmt::format("no frame has all {} points of {}", points, contour.name));
  contour.frame = whole->first;
  for (const auto& [point, mark] : whole->second) {
    if (mark->frame >= clip.frames)
      throw Error(fmt::format("{}the clip has no frame {}; are these points for another clip?", mark->where(),
                              mark->frame));
    // An outline may run along the far edge of the last pixels.
    Point place = mark->place;
    if (place.x == clip.size.width - 0.5) place.x -= 0.5;
    if (place.y == clip.size.height - 0.5) place.y -= 0.5;
    check_inside(place, clip, mark->where(), origin);
    contour.points.push_back(place);
  }
  return contour;
}

StartPoints start_points_of(Marks marks, const SourceInfo& clip) {
  std::map<std::string_view, std::size_t> index_of_name;
  std::vector<std::vector<const Mark*>> groups;
  for (const Mark& mark : marks.all) {
    const auto [group, is_new] = index_of_name.emplace(mark.contour, groups.size());
    if (is_new) groups.emplace_back();
    groups[group->second].push_back(&mark);
  }
  StartPoints start;
  for (const std::vector<const Mark*>& group : groups) {
    Contour& contour = start.contours.emplace_back(first_whole_frame(group, clip, marks.origin));
    contour.closed = marks.closed.emplace(contour.name, looks_closed(contour.points)).first->second;
  }
  check_count(point_count(start.contours));
  if (marks.may_be_calibrated && clip.millimetres_per_pixel > 0)
    start.warning =
        "its X and Y are taken as pixels, but ImageJ measures a calibrated clip in its own unit; if so, save "
        "the ROIs instead";
  return start;
}

}  // namespace

void StartPoints::apply_constants(Parameters& tracking) const {
  for (const auto& [field, value] : constants) tracking.parse(field, value);
}

std::string StartPoints::unused_constants(const Parameters& tracking) const {
  if (constants.empty() || is_classic(tracking)) return "";
  return "the constants on line 1 are not used by the robust method; for Rodinia's tracks use --method "
         "classic";
}

StartPoints parse_start_points(std::string_view text, const SourceInfo& clip) {
  if (std::optional<Marks> marks = parse_other_tools(text, planes_per_frame(clip))) {
    marks->move_into(clip.crop);
    return start_points_of(std::move(*marks), clip);
  }
  if (holds_tracks(text)) return start_points_of(marks_in(text, clip), clip);
  std::vector<std::string> words = words_of(text);
  if (is_rodinia(words)) return parse_rodinia(std::move(words), clip);
  return {.contours = parse_csv(text, clip)};
}

StartPoints read_start_points(const std::filesystem::path& path, const SourceInfo& clip) {
  return naming_file(path, [&] { return parse_start_points(read_point_file(path), clip); });
}

}  // namespace ks::io
