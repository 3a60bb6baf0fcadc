#pragma once

#include "core/paint/colours.h"
#include "core/tracking/measurements.h"

// How tracks look, for the window and the exports alike.
namespace ks {

struct OverlayOptions {
  bool trails = false;
  bool numbers = false;
  bool strain = false;

  bool operator==(const OverlayOptions&) const = default;
};

// Widths and marker sizes are in pens. The code that draws chooses how many pixels a pen is.
struct Stroke {
  Point from;
  Point to;
  Rgb colour;
  float width = 1;
  bool shadowed = true;
};

struct Marker {
  PointId id;
  TrackedPoint point;
  Rgb colour;
};

struct TrackDrawing {
  std::vector<Stroke> strokes;
  std::vector<Marker> markers;
};

// `measurements` gives the strain, and may be null.
TrackDrawing track_drawing(const Tracks& tracks, int frame, const OverlayOptions& options,
                           const Measurements* measurements);
// A marker's strokes around (0, 0), in pens: a dot if ok, a triangle if suspect, a cross if lost, a square if
// manual.
std::vector<Stroke> marker_strokes(PointState state, Rgb colour);

Rgb contour_colour(const Contour& contour, std::size_t index);
inline constexpr std::array segment_colours{okabe_ito::orange,    okabe_ito::sky_blue, okabe_ito::green,
                                            okabe_ito::vermilion, okabe_ito::blue,     okabe_ito::purple};
inline constexpr double full_colour_strain = 0.3;
// Vermilion for shortening, grey for none and blue for lengthening.
Rgb strain_colour(double strain);

}  // namespace ks
