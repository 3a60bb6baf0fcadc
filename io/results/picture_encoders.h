#pragma once

#include <string>

#include "core/image/buffer.h"

// A host picture, in 8-bit grey or RGB, as the bytes of a file.
namespace ks::io {

std::string png_of(const Buffer& picture);
// At quality 95, with the colours halved both ways, as OpenCV writes it.
std::string jpeg_of(const Buffer& picture);

}  // namespace ks::io
