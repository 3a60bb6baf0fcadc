#pragma once

#include <stop_token>

#include "io/pictures/pictures.h"

namespace ks::io {

// Decodes the first frame, so that a broken file is refused at once, and all if they are deep, for their
// range.
std::unique_ptr<FrameSource> picture_source(Pictures pictures, const std::stop_token& stop);

}  // namespace ks::io
