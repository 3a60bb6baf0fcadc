#pragma once

#include <stop_token>

#include "io/file/file_format.h"
#include "io/pictures/pictures.h"

namespace ks::io {

// Reads a picture file of any format. Errors, also those of decoding, name the file.
Pictures read_pictures(const std::filesystem::path& path, const std::shared_ptr<const InputFile>& file,
                       const std::stop_token& stop);
// The first frame of each image in a folder. Errors name the folder or the image.
Pictures read_folder(const std::filesystem::path& folder, const std::stop_token& stop);

// The errors of the readers below do not name the file.

// PNG, JPEG, BMP, or the first frame of a GIF.
Pictures read_with_stb(const std::shared_ptr<const InputFile>& file, FileFormat format);
Pictures read_pnm(const std::shared_ptr<const InputFile>& file);
Pictures read_tiff(const std::shared_ptr<const InputFile>& file, const std::stop_token& stop);
Pictures read_dicom(const std::shared_ptr<const InputFile>& file, const std::stop_token& stop);

}  // namespace ks::io
