#pragma once

#include "core/image/buffer.h"
#include "core/paint/colours.h"

// HOG's gradients as pictures. Every buffer here is on the host, and the input is grey.
namespace ks {

// A gradient's direction in [0, 180), clockwise from the right. Opposite gradients belong to the same edge.
double gradient_degrees(int dx, int dy);
// A wheel of colours that closes at 180 degrees.
Rgb direction_colour(double degrees);

// A grey picture of each gradient's magnitude in grey levels, rounded, and at most 255.
Buffer gradient_magnitudes(const Buffer& grey);
// An RGB picture of each gradient's direction, which fades to black below a magnitude of
// `full_direction_magnitude`.
Buffer gradient_directions(const Buffer& grey);
inline constexpr double full_direction_magnitude = 64;

}  // namespace ks
