#pragma once

#include <map>

#include "io/file/input_file.h"
#include "io/source/orientation.h"

// What PNG, WebP and GIF keep beside their pixels, which their decoders pass over.
namespace ks::io {

// Where the content of the first chunk of each name lies.
using Chunks = std::map<std::string, ByteRange>;

Chunks png_chunks(const InputFile& file);
Chunks webp_chunks(const InputFile& file);
// The offset of a GIF's first extension or picture.
std::int64_t first_gif_block(const InputFile& file);
// In hundredths of a second, or 0 if there is none.
int first_gif_delay(const InputFile& file);

// The orientation in an EXIF block, with or without the "Exif" that JPEG puts before it.
Orientation exif_orientation(std::string_view exif);
// The orientation in the chunk of that name, if there is one.
Orientation exif_orientation(const InputFile& file, const Chunks& chunks, const std::string& name);

}  // namespace ks::io
