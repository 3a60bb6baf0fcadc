#pragma once

#include <filesystem>
#include <string>

#include "core/image/frame_source.h"

namespace ks::io {

struct Scribbles {
  Buffer labels;
  std::string warning{};
};

// Reads each pixel's class, for that part of a picture: a grey level, the index in a PNG's palette, or else
// the rank of a colour. Errors name the file.
Scribbles read_scribbles(const std::filesystem::path& path, const SourceInfo& picture);

}  // namespace ks::io
