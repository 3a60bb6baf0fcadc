#pragma once

#include "core/tracking/track_drawing.h"

namespace ks {

// An RGB copy of a host picture, with the drawing on it.
Buffer paint_tracks(const Buffer& picture, const TrackDrawing& drawing);

}  // namespace ks
