#pragma once

#include <stop_token>

#include "io/pictures/pictures.h"

namespace ks::io {

// Makes a source of the pictures. The first frame is decoded now, so that a broken file is refused at once.
// The range of a deep source is that frame's.
std::unique_ptr<FrameSource> picture_source(Pictures pictures, const std::stop_token& stop);

}  // namespace ks::io
