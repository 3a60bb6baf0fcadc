#pragma once

#include "io/file/input_file.h"

namespace ks::io {

// Each format has one reader. `other` is left to FFmpeg.
enum class FileFormat : std::uint8_t {
  png,
  jpeg,
  gif,
  bmp,
  run_length_bmp,
  tga,
  pnm,
  tiff,
  webp,
  heif,
  dicom,
  nifti,
  other
};

// Recognises the format by the file's first bytes. Only TGA, which has no signature, goes by `name`.
FileFormat format_of(const InputFile& file, const std::filesystem::path& name);

// Whether the file begins like a picture or is named like one. A broken picture counts, so that it gets
// reported.
bool is_image_file(const std::filesystem::path& path);

}  // namespace ks::io
