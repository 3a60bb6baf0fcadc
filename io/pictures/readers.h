#pragma once

#include <stop_token>

#include "io/file/file_format.h"
#include "io/pictures/pictures.h"

namespace ks::io {

// Reads a picture file of any format. Errors, also those of decoding, name the file.
Pictures read_pictures(const std::filesystem::path& path, const std::shared_ptr<const InputFile>& file,
                       const Selection& selection, const std::stop_token& stop);
// The images in a folder, as one clip. Errors name the folder or the image.
Pictures read_folder(const std::filesystem::path& folder, const Selection& selection,
                     const std::stop_token& stop);

// The images to work on one by one, as paths from the folder: all in and below it, or the files of the DICOM
// series that is chosen. That choice is then taken out of `selection`, which is left for each image.
std::vector<std::string> images_chosen(const std::filesystem::path& folder, Selection& selection);

bool is_read_by_ffmpeg(FileFormat format);

// The errors of the readers below do not name the file.

Pictures read_png(const std::shared_ptr<const InputFile>& file);
// BMP, TGA, or the first frame of a GIF.
Pictures read_with_stb(const std::shared_ptr<const InputFile>& file, FileFormat format);
// The alpha channel of such a file or of a PNG, upright. It is 255 throughout if the file has none.
Buffer read_alpha_with_stb(const InputFile& file, FileFormat format);
Pictures read_with_ffmpeg(const std::shared_ptr<const InputFile>& file, const std::stop_token& stop);
Pictures read_jpeg(const std::shared_ptr<const InputFile>& file);
Pictures read_pnm(const std::shared_ptr<const InputFile>& file);
Pictures read_dicom(const std::shared_ptr<const InputFile>& file, const std::stop_token& stop);
// HEIC and AVIF.
Pictures read_heif(const std::shared_ptr<const InputFile>& file, const Selection& selection,
                   const std::stop_token& stop);
Pictures read_tiff(const std::shared_ptr<const InputFile>& file, const Selection& selection,
                   const std::stop_token& stop);
Pictures read_nifti(const std::shared_ptr<const InputFile>& file, const Selection& selection,
                    const std::stop_token& stop);

}  // namespace ks::io
