#pragma once

#include "core/tracking/tracks.h"

// Edits that keep a contour's corrections with their points.
namespace ks {

// endo, then epi, then a numbered one. Single points are only numbered.
std::string unused_name(const Contours& contours, bool single_point);

// In the contour's own frame this moves the start point; in any other it makes a correction.
void place_point(Contour& contour, int point, int frame, Point place);
bool is_corrected(const Contour& contour, int point, int frame);
void remove_correction(Contour& contour, int point, int frame);
// The new point gets the number `point`.
void insert_point(Contour& contour, int point, Point place);
// A contour goes with its last point.
void remove_point(Contours& contours, PointId id);

}  // namespace ks
