#include "io/pictures/readers.h"

#include "io/video/video_source.h"

namespace ks::io {
namespace {

Pictures read_with_ffmpeg(const std::filesystem::path& path, const std::shared_ptr<const InputFile>& file,
                          const std::stop_token& stop) {
  const std::shared_ptr<FrameSource> source = open_video(path, file, stop);
  return {source->info(), [source](int frame, const std::stop_token& /*stop*/) {
            BufferPool pool;
            return source->info().deep ? source->read_original(frame)
                                       : source->read(frame, Colour::as_stored, pool);
          }};
}

}  // namespace

Pictures read_pictures(const std::filesystem::path& path, const std::shared_ptr<const InputFile>& file,
                       const std::stop_token& stop) {
  const FileFormat format = naming_file(path, [&] { return format_of(*file); });
  if (format == FileFormat::other) return read_with_ffmpeg(path, file, stop);
  Pictures pictures = naming_file(path, [&] {
    if (format == FileFormat::dicom) return read_dicom(file, stop);
    if (format == FileFormat::tiff) return read_tiff(file, stop);
    return format == FileFormat::pnm ? read_pnm(file) : read_with_stb(file, format);
  });
  pictures.decode = [path, decode = std::move(pictures.decode)](int frame, const std::stop_token& token) {
    return naming_file(path, [&] { return decode(frame, token); });
  };
  return pictures;
}

}  // namespace ks::io
