#include "core/tracking/track_painter.h"

#include <algorithm>

namespace ks {
namespace {

void paint_stroke(MutablePixels pixels, Point from, Point to, Rgb colour, double width, double opacity) {
  const double reach = width / 2 + 0.5;
  const auto span_of = [&](double a, double b, int size) {
    return std::pair(static_cast<int>(std::clamp<double>(std::min(a, b) - reach, 0, size)),
                     static_cast<int>(std::clamp<double>(std::max(a, b) + reach + 1, 0, size)));
  };
  const auto [left, right] = span_of(from.x, to.x, pixels.width);
  const auto [top, bottom] = span_of(from.y, to.y, pixels.height);
  const Point along = to - from;
  for (int y = top; y < bottom; ++y) {
    for (int x = left; x < right; ++x) {
      const Point arm = Point{1.0 * x, 1.0 * y} - from;
      const double share = std::clamp(share_along(arm, along), 0.0, 1.0);
      const double coverage = std::clamp(reach - distance(arm, along * share), 0.0, 1.0);
      if (coverage > 0)
        set_colour(pixels, x, y,
                   blend({pixels(x, y, 0), pixels(x, y, 1), pixels(x, y, 2)}, colour, coverage * opacity));
    }
  }
}

void paint_strokes(MutablePixels pixels, std::span<const Stroke> strokes, Point origin, double scale,
                   double pen) {
  for (const Stroke& stroke : strokes) {
    if (stroke.shadowed)
      paint_stroke(pixels, origin + stroke.from * scale, origin + stroke.to * scale, {},
                   (stroke.width + 1.2) * pen, 0.6);
  }
  for (const Stroke& stroke : strokes)
    paint_stroke(pixels, origin + stroke.from * scale, origin + stroke.to * scale, stroke.colour,
                 stroke.width * pen, 1);
}

}  // namespace

Buffer paint_tracks(const Buffer& picture, const TrackDrawing& drawing) {
  const Pixels from = picture.pixels();
  Buffer painted({from.width, from.height, 3});
  const MutablePixels pixels = painted.mutable_pixels();
  for (int y = 0; y < from.height; ++y) {
    for (int i = 0; i < pixels.row_values(); ++i)
      pixels.row(y)[i] = from.row(y)[from.channels == 1 ? i / 3 : i];
  }
  const double pen = std::max(1.3, std::min(from.width, from.height) / 400.0);
  paint_strokes(pixels, drawing.strokes, {}, 1, pen);
  for (const Marker& marker : drawing.markers)
    paint_strokes(pixels, marker_strokes(marker.point.state, marker.colour), marker.point.place(), pen, pen);
  return painted;
}

}  // namespace ks
