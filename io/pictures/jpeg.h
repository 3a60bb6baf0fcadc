#pragma once

#include "io/file/input_file.h"

namespace ks::io {

// Whether more pictures follow the JPEG's first at once, as in a bare Motion JPEG stream.
bool is_jpeg_stream(const InputFile& file);

// Whether the JPEG that begins at that place says that it holds luma and chroma, and not red, green and blue.
bool is_ycbcr_jpeg(const InputFile& file, std::int64_t offset);

}  // namespace ks::io
