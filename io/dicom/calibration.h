#pragma once

#include "core/image/frame_source.h"
#include "io/messages/dicom.h"

namespace ks::io {

// The steady rate that the elements give, in frames a second, or 0.
double stated_rate(const DicomElements& elements);

// Sets the pixel's width and shape and the frames' times, where the header gives them. The size and the count
// of frames must be set.
void calibrate(SourceInfo& info, const DicomHeader& header);

}  // namespace ks::io
