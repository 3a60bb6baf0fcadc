#pragma once

#include "core/image/frame_source.h"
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

// These two count from the corner of the whole picture, which is what those programs show.
void write_tracks_napari(OutputFile& file, const Tracks& tracks, const Crop& crop);
void write_tracks_deeplabcut(OutputFile& file, const Tracks& tracks, const Crop& crop);

}  // namespace ks::io
