#include "io/pictures/readers.h"

#include "io/video/video_source.h"

namespace ks::io {
namespace {

Pictures read_format(const std::shared_ptr<const InputFile>& file, FileFormat format,
                     const Selection& selection, const std::stop_token& stop) {
  if (is_read_by_ffmpeg(format)) return read_with_ffmpeg(file, stop);
  switch (format) {
    case FileFormat::jpeg:
      return read_jpeg(file);
    case FileFormat::png:
      return read_png(file);
    case FileFormat::pnm:
      return read_pnm(file);
    case FileFormat::dicom:
      return read_dicom(file, stop);
    case FileFormat::heif:
      return read_heif(file, selection, stop);
    case FileFormat::tiff:
      return read_tiff(file, selection, stop);
    case FileFormat::nifti:
      return read_nifti(file, selection, stop);
    default:
      return read_with_stb(file, format);
  }
}

}  // namespace

bool is_read_by_ffmpeg(FileFormat format) {
  return format == FileFormat::other || format == FileFormat::webp || format == FileFormat::run_length_bmp;
}

Pictures read_with_ffmpeg(const std::shared_ptr<const InputFile>& file, const std::stop_token& stop) {
  const std::shared_ptr<FrameSource> source = open_video({}, file, stop);
  const auto decoder = [&](Colour colour) {
    return [source, colour](int frame, const std::stop_token& token) {
      BufferPool pool;
      source->stop_on(token);
      return Decoded{source->info().deep ? source->read_original(frame) : source->read(frame, colour, pool)};
    };
  };
  return {source->info(), decoder(Colour::as_stored), decoder(Colour::grey_preferred)};
}

Pictures read_pictures(const std::filesystem::path& path, const std::shared_ptr<const InputFile>& file,
                       const Selection& selection, const std::stop_token& stop) {
  Pictures pictures =
      naming_file(path, [&] { return read_format(file, format_of(*file, path), selection, stop); });
  for (auto* named : {&pictures.decode, &pictures.decode_grey}) {
    if (!*named) continue;
    *named = [path, decode = std::move(*named)](int frame, const std::stop_token& token) {
      return naming_file(path, [&] { return decode(frame, token); });
    };
  }
  return pictures;
}

}  // namespace ks::io
