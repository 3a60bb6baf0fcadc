#pragma once

#include "core/tracking/tracks.h"

// The robust tracker's lengths are in working pixels, so that a larger export of a clip gives the same
// tracks. A scale is the number of the clip's pixels in a working pixel.
namespace ks {

inline constexpr double least_tracking_scale = 0.4;  // below that, a patch would hold too few pixels
inline constexpr double greatest_tracking_scale = 16;

// The scale that suits a contour. Nothing unless it goes around a chamber.
std::optional<double> scale_for(const Contour& contour);
// `wanted`, or if that is 0, the scale that the contours, the calibration or else the frame's size suggest.
double tracking_scale(double wanted, const Contours& contours, Size frame, double millimetres_per_pixel = 0);

}  // namespace ks
