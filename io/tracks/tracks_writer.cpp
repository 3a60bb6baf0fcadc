#include "io/tracks/tracks_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "core/base/error.h"
#include "io/tracks/marks.h"

namespace ks::io {
namespace {

std::span<const TrackedPoint> points_of(const Tracks& tracks, std::size_t frame, std::string_view name) {
  const std::optional<int> contour = find_contour(tracks.start, name);
  return contour ? tracks.points_of(*contour, static_cast<int>(frame)) : std::span<const TrackedPoint>();
}

// Prints with no trailing zeros. Adding 0 turns -0 into 0.
double to_thousandths(double pixels) {
  return std::round(pixels * 1000) / 1000 + 0.0;
}

// Rodinia counts from 1.
std::string rodinia_line(std::span<const TrackedPoint> points, float TrackedPoint::* axis) {
  std::string line = "\n";
  for (const TrackedPoint& point : points) line += fmt::format("{}\t", std::lround(point.*axis) + 1);
  return line;
}

// A name is read back without spaces at its ends, and in its usual form. Where that would change one, a last
// column holds the exact names, in brackets.
class ExactNames {
 public:
  explicit ExactNames(const Contours& contours)
      : needed_(std::ranges::any_of(
            contours, [](const Contour& each) { return usual_name(each.name) != each.name; })) {}

  std::string_view header() const { return needed_ ? ",exact_name" : ""; }
  std::string cell(const Contour& contour) const {
    return needed_ ? fmt::format(",{}", csv_text(fmt::format("[{}]", contour.name))) : "";
  }

 private:
  bool needed_;
};

// Calls `use(frame, contour, index in the contour, index among all points, point)` for each known point.
template <class Use>
void for_known_points(const Tracks& tracks, const Use& use) {
  for (std::size_t frame = 0; frame < tracks.frames.size(); ++frame) {
    if (tracks.frames[frame].empty()) continue;
    std::size_t index = 0;
    for (const Contour& contour : tracks.start) {
      for (std::size_t i = 0; i < contour.points.size(); ++i, ++index) {
        if (const TrackedPoint& point = tracks.frames[frame][index]; point.known())
          use(frame, contour, i, index, point);
      }
    }
  }
}

}  // namespace

void write_tracks_csv(OutputFile& file, const Tracks& tracks) {
  const ExactNames exact(tracks.start);
  file.write(fmt::format("frame,contour,point,x,y,score,state,reason{}\n", exact.header()));
  for_known_points(tracks, [&](std::size_t frame, const Contour& contour, std::size_t i, std::size_t,
                               const TrackedPoint& point) {
    file.write(fmt::format("{},{},{},{},{},{:.4f},{},{}{}\n", frame, csv_text(contour.name), i,
                           to_thousandths(point.x), to_thousandths(point.y), point.score,
                           name_of(point.state), name_of(point.doubt), exact.cell(contour)));
  });
}

void write_tracks_napari(OutputFile& file, const Tracks& tracks, const Crop& crop) {
  const ExactNames exact(tracks.start);
  file.write(
      fmt::format("index,axis-0,axis-1,axis-2,track_id,contour,point,score,state{}\n", exact.header()));
  std::size_t row = 0;
  for_known_points(tracks, [&](std::size_t frame, const Contour& contour, std::size_t i, std::size_t index,
                               const TrackedPoint& point) {
    file.write(fmt::format("{},{},{},{},{},{},{},{:.4f},{}{}\n", row++, frame,
                           to_thousandths(point.place().y + crop.y), to_thousandths(point.place().x + crop.x),
                           index, csv_text(contour.name), i, point.score, name_of(point.state),
                           exact.cell(contour)));
  });
}

void write_tracks_deeplabcut(OutputFile& file, const Tracks& tracks, const Crop& crop) {
  std::string scorers = "scorer";
  std::string parts = "bodyparts";
  std::string coordinates = "coords";
  for (const Contour& contour : tracks.start) {
    for (std::size_t i = 0; i < contour.points.size(); ++i) {
      scorers += ",KernelScope,KernelScope,KernelScope";
      parts += fmt::format(",{0},{0},{0}", csv_text(fmt::format("{}_{}", contour.name, i)));
      coordinates += ",x,y,likelihood";
    }
  }
  file.write(fmt::format("{}\n{}\n{}\n", scorers, parts, coordinates));
  // DeepLabCut takes a row's place for its frame, so untracked frames get rows too.
  const std::vector<TrackedPoint> untracked(point_count(tracks.start), {.state = PointState::untracked});
  for (std::size_t frame = 0; frame < tracks.frames.size(); ++frame) {
    std::string row = std::to_string(frame);
    for (const TrackedPoint& point : tracks.frames[frame].empty() ? untracked : tracks.frames[frame]) {
      const float likelihood = point.state == PointState::lost ? 0 : std::max(point.score, 0.0F);
      row += point.known() ? fmt::format(",{},{},{:.4f}", to_thousandths(point.place().x + crop.x),
                                         to_thousandths(point.place().y + crop.y), likelihood)
                           : ",,,";
    }
    file.write(row + "\n");
  }
}

void write_start_points(OutputFile& file, const Contours& contours) {
  const bool corrected =
      std::ranges::any_of(contours, [](const Contour& each) { return !each.corrections.empty(); });
  const ExactNames exact(contours);
  file.write(fmt::format("contour,x,y,closed,frame{}{}\n", corrected ? ",corrects" : "", exact.header()));
  for (const Contour& contour : contours) {
    // All digits are written, so that the saved points give exactly the same tracks.
    const auto write_row = [&](Point place, int frame, const std::string& end) {
      file.write(fmt::format("{},{},{},{:d},{}{}{}\n", csv_text(contour.name), place.x, place.y,
                             contour.closed, frame, end, exact.cell(contour)));
    };
    for (const Point point : contour.points) write_row(point, contour.frame, corrected ? "," : "");
    for (const Correction& each : contour.corrections)
      write_row(each.place, each.frame, fmt::format(",{}", each.point));
  }
}

void check_fits_rodinia(const Contours& contours) {
  for (const Contour& contour : contours) {
    if (contour.name != inner_wall && contour.name != outer_wall) {
      throw Error(fmt::format(
          "Rodinia's format holds only endo and epi, not the contour '{}'; use --format csv", contour.name));
    }
  }
}

void write_tracks_rodinia(OutputFile& file, const Tracks& tracks, int frames_in_clip) {
  check_fits_rodinia(tracks.start);
  const std::size_t last = tracks.frames.size() - 1;
  file.write(fmt::format("Total AVI Frames: {}\nFrames Processed: {}\nendoPoints: {}\nepiPoints: {}",
                         frames_in_clip, tracks.tracked_frames(), points_of(tracks, last, inner_wall).size(),
                         points_of(tracks, last, outer_wall).size()));
  for (std::size_t frame = 0; frame < tracks.frames.size(); ++frame) {
    if (tracks.frames[frame].empty()) continue;
    if (!std::ranges::all_of(tracks.frames[frame], &TrackedPoint::known))
      throw Error(
          fmt::format("Rodinia's format needs every point, and frame {} lacks one; write a CSV", frame));
    file.write(fmt::format("\n---Frame {}---", frame));
    for (const std::string_view wall : {inner_wall, outer_wall}) {
      const std::span<const TrackedPoint> points = points_of(tracks, frame, wall);
      file.write(fmt::format("\n--{}--{}{}", wall, rodinia_line(points, &TrackedPoint::y),
                             rodinia_line(points, &TrackedPoint::x)));
    }
  }
}

}  // namespace ks::io
