#include "core/tracking/track_drawing.h"

#include <algorithm>

namespace ks {
namespace {

void add_trails(TrackDrawing& drawing, const Tracks& tracks, int contour, int frame, Rgb colour) {
  constexpr int length = 12;  // frames
  for (int age = length; age > 0; --age) {
    const auto from = tracks.points_of(contour, frame - age);
    const auto to = tracks.points_of(contour, frame - age + 1);
    const Rgb faded = blend(colour, {255, 255, 255}, 0.7 * (length - age) / length);
    for (std::size_t i = 0; i < std::min(from.size(), to.size()); ++i) {
      if (from[i].known() && to[i].known())
        drawing.strokes.push_back({from[i].place(), to[i].place(), faded, 0.7F, false});
    }
  }
}

// An edge that two segments share is drawn in two pieces, in the order in which it passes through them.
void add_shaded_edge(TrackDrawing& drawing, Point from, Point to, const PerSegment& shares,
                     const Strains& strains, bool rising) {
  const auto step = [&](int segment, int by) {
    return (segment + (rising ? by : -by) + wall_segments) % wall_segments;
  };
  int first = 0;
  for (int segment = 0; segment < wall_segments; ++segment) {
    if (shares[segment] > 0 && shares[step(segment, -1)] == 0) first = segment;
  }
  double done = 0;
  for (int i = 0; i < wall_segments; ++i) {
    const int segment = step(first, i);
    if (shares[segment] == 0) continue;
    drawing.strokes.push_back({from + (to - from) * done, from + (to - from) * (done + shares[segment]),
                               strain_colour(strains.segments[segment]), 4.5F});
    done += shares[segment];
  }
}

}  // namespace

TrackDrawing track_drawing(const Tracks& tracks, int frame, const OverlayOptions& options,
                           const Measurements* measurements) {
  TrackDrawing drawing;
  const FrameMeasures* measures =
      options.strain && measurements != nullptr ? measurements->at(frame) : nullptr;
  for (int contour = 0; contour < std::ssize(tracks.start); ++contour) {
    const Rgb colour = contour_colour(tracks.start[contour], contour);
    if (options.trails) add_trails(drawing, tracks, contour, frame, colour);
    const std::span<const TrackedPoint> points = tracks.points_of(contour, frame);
    Outline outline{{}, tracks.start[contour].closed};
    for (int i = 0; i < std::ssize(points); ++i) {
      outline.points.push_back(points[i].place());
      if (points[i].known()) drawing.markers.push_back({{contour, i}, points[i], colour});
    }
    const bool shaded = measures != nullptr && measurements->wall == contour &&
                        std::ssize(measurements->shares) == outline.edges();
    const bool rising = !outline.closed || outline.signed_area() > 0;
    for (int edge = 0; edge < outline.edges(); ++edge) {
      const TrackedPoint& from = points[edge];
      const TrackedPoint& to = points[(edge + 1) % points.size()];
      if (shaded) {
        add_shaded_edge(drawing, from.place(), to.place(), measurements->shares[edge], measures->strains,
                        rising);
      } else if (from.known() && to.known()) {
        drawing.strokes.push_back({from.place(), to.place(), colour});
      }
    }
  }
  return drawing;
}

std::vector<Stroke> marker_strokes(PointState state, Rgb colour) {
  const auto polygon = [](std::vector<Point> corners, Rgb ink) {
    std::vector<Stroke> sides;
    sides.reserve(corners.size());
    for (std::size_t i = 0; i < corners.size(); ++i)
      sides.push_back({corners[i], corners[(i + 1) % corners.size()], ink, 1.1F});
    return sides;
  };
  constexpr double arm = 2.8;
  constexpr Rgb red{255, 110, 50};
  if (state == PointState::suspect) return polygon({{0, -3.8}, {3.4, 2.2}, {-3.4, 2.2}}, okabe_ito::yellow);
  if (state == PointState::manual)
    return polygon({{-arm, -arm}, {arm, -arm}, {arm, arm}, {-arm, arm}}, {255, 255, 255});
  if (state == PointState::lost)
    return {{{-arm, -arm}, {arm, arm}, red, 1.3F}, {{-arm, arm}, {arm, -arm}, red, 1.3F}};
  return {{{}, {}, colour, 3.5F}};
}

Rgb contour_colour(const Contour& contour, std::size_t index) {
  if (contour.name == inner_wall) return okabe_ito::orange;
  if (contour.name == outer_wall) return okabe_ito::sky_blue;
  constexpr std::array others{okabe_ito::green, okabe_ito::purple};
  return others.at(index % others.size());
}

Rgb strain_colour(double strain) {
  constexpr Rgb none{225, 225, 225};
  if (std::isnan(strain)) return other_label_colour;
  return blend(none, strain < 0 ? okabe_ito::vermilion : okabe_ito::blue,
               std::min(std::abs(strain) / full_colour_strain, 1.0));
}

}  // namespace ks
