#pragma once

#include <string_view>

#include "core/buffer.h"
#include "io/input_file.h"

namespace ks::io {

// "PNG", "JPEG", "BMP" or "GIF", from a file's first bytes; empty for anything else.
std::string_view image_format(std::string_view head);

// 8-bit grey or RGB, upright. Alpha is dropped, and 16-bit values are windowed from the least to the
// greatest.
Buffer read_image(const InputFile& file);

}  // namespace ks::io
