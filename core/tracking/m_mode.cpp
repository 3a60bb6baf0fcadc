#include "core/tracking/m_mode.h"

#include <algorithm>

#include "core/tracking/outline.h"

namespace ks {
namespace {

std::uint8_t level_at(Pixels picture, Point place) {
  place = clamped_to(place, {picture.width, picture.height});
  const int x = static_cast<int>(place.x);
  const int y = static_cast<int>(place.y);
  const int green = picture.channels / 2;
  const auto along = [&](int row) {
    return std::lerp(1.0 * picture(x, row, green),
                     1.0 * picture(std::min(x + 1, picture.width - 1), row, green), place.x - x);
  };
  return static_cast<std::uint8_t>(
      std::lround(std::lerp(along(y), along(std::min(y + 1, picture.height - 1)), place.y - y)));
}

void add_crossings(MMode& mode, const Tracks& tracks, int contour, int frame) {
  const std::span<const TrackedPoint> points = tracks.points_of(contour, frame);
  const std::size_t count = points.size();
  for (std::size_t edge = 0; edge + (tracks.start[contour].closed && count > 2 ? 0 : 1) < count; ++edge) {
    const TrackedPoint& from = points[edge];
    const TrackedPoint& to = points[(edge + 1) % count];
    const std::optional<double> share =
        Outline{{from.place(), to.place()}, false}.distance_along(mode.line[0], mode.line[1] - mode.line[0]);
    if (from.known() && to.known() && share && *share <= 1)
      mode.crossings.push_back({frame, contour, static_cast<float>(*share), from.flagged() || to.flagged()});
  }
}

}  // namespace

Line line_across(const Contours& contours, Size frame) {
  const std::vector<Point> points = all_points(contours);
  if (points.empty()) return {{{0, frame.height / 2.0}, {frame.width - 1.0, frame.height / 2.0}}};
  const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(contours.front().points, {}, &Point::y);
  const double margin = std::max(0.2 * (right.x - left.x), 20.0);
  const double y = (top.y + bottom.y) / 2;
  return {clamped_to({left.x - margin, y}, frame), clamped_to({right.x + margin, y}, frame)};
}

MMode m_mode(const Line& line, const Tracks& tracks, int frames,
             const std::function<Buffer(int)>& picture_of) {
  constexpr Size largest{1024, 384};
  const int columns = std::min(frames, largest.width);
  MMode mode{line, Buffer({columns, largest.height})};
  for (int column = 0; column < columns; ++column) {
    const int frame = static_cast<int>((column + 0.5) * frames / columns);
    const Buffer picture = picture_of(frame);
    for (int y = 0; y < largest.height; ++y)
      mode.strip.mutable_pixels()(column, y) =
          level_at(picture.pixels(), line[0] + (line[1] - line[0]) * ((y + 0.5) / largest.height));
    for (int contour = 0; contour < std::ssize(tracks.start); ++contour)
      add_crossings(mode, tracks, contour, frame);
  }
  return mode;
}

}  // namespace ks
