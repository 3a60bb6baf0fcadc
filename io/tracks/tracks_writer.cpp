#include "io/tracks/tracks_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "core/base/error.h"
#include "io/formats/csv.h"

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

}  // namespace

void write_tracks_csv(OutputFile& file, const Tracks& tracks) {
  file.write("frame,contour,point,x,y,score,state\n");
  for (std::size_t frame = 0; frame < tracks.frames.size(); ++frame) {
    if (tracks.frames[frame].empty()) continue;
    auto point = tracks.frames[frame].begin();
    for (const Contour& contour : tracks.start) {
      const std::string name = csv_text(contour.name);
      for (std::size_t i = 0; i < contour.points.size(); ++i, ++point) {
        if (!point->known()) continue;
        file.write(fmt::format("{},{},{},{},{},{:.4f},{}\n", frame, name, i, to_thousandths(point->x),
                               to_thousandths(point->y), point->score, name_of(point->state)));
      }
    }
  }
}

void write_start_points(OutputFile& file, const Contours& contours) {
  const bool corrected =
      std::ranges::any_of(contours, [](const Contour& each) { return !each.corrections.empty(); });
  file.write(corrected ? "contour,x,y,closed,frame,corrects\n" : "contour,x,y,closed,frame\n");
  for (const Contour& contour : contours) {
    // All digits are written, so that the saved points give exactly the same tracks.
    const auto write_row = [&](Point place, int frame, const std::string& end) {
      file.write(fmt::format("{},{},{},{:d},{}{}\n", csv_text(contour.name), place.x, place.y, contour.closed,
                             frame, end));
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
