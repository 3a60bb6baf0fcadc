#pragma once

#include "core/tracking/tracks.h"

// Edits that keep a contour's corrections with their points.
namespace ks {

// A name for a new contour: endo, then epi, then a numbered name. Single points always get a numbered name.
std::string unused_name(const Contours& contours, bool single_point);

// Moves a point. In the contour's own frame the start point moves; any other frame gets a correction.
void place_point(Contour& contour, int point, int frame, Point place);
bool is_corrected(const Contour& contour, int point, int frame);
void remove_correction(Contour& contour, int point, int frame);
// The new point gets the number `point`.
void insert_point(Contour& contour, int point, Point place);
// Removes a point, and its contour too if that was the last point.
void remove_point(Contours& contours, PointId id);

}  // namespace ks
