#pragma once

#include "core/tracking/measurements.h"
#include "core/tracking/track_review.h"
#include "io/file/output_file.h"

namespace ks::io {

void write_measurements_csv(OutputFile& file, const Measurements& measurements);
void write_beats_csv(OutputFile& file, const Measurements& measurements);
void write_distances_csv(OutputFile& file, std::span<const FrameDistance> distances,
                         const Contours& contours);

}  // namespace ks::io
