#pragma once

#include "io/file/input_file.h"

namespace ks::io {

// `other` is left to FFmpeg.
enum class FileFormat : std::uint8_t { png, jpeg, gif, bmp, pnm, tiff, dicom, other };

// Recognises the format by the file's first bytes.
FileFormat format_of(const InputFile& file);

// Whether the file begins like a picture or is named like one. A broken picture counts, so that it gets
// reported.
bool is_image_file(const std::filesystem::path& path);

}  // namespace ks::io
