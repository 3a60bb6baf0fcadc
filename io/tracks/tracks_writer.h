#pragma once

#include "core/tracking/tracks.h"
#include "io/file/output_file.h"

namespace ks::io {

void write_tracks_csv(OutputFile& file, const Tracks& tracks);
// Writes the start points with their corrections.
void write_start_points(OutputFile& file, const Contours& contours);

// Throws Error if there is a contour for which Rodinia's format has no place.
void check_fits_rodinia(const Contours& contours);
// Rodinia's result.txt.
void write_tracks_rodinia(OutputFile& file, const Tracks& tracks, int frames_in_clip);

}  // namespace ks::io
