#include "io/source/open_source.h"

#include "io/file/file_format.h"
#include "io/pictures/jpeg.h"
#include "io/pictures/picture_source.h"
#include "io/pictures/readers.h"
#include "io/source/adjusted_source.h"
#include "io/source/chunks.h"
#include "io/source/selection.h"
#include "io/video/video_source.h"

namespace ks::io {
namespace {

// Whether the file may be a clip. A PNG counts only if its own picture is the first frame, which an fcTL
// chunk before the pixels says.
bool may_be_animated(const InputFile& file, FileFormat format) {
  if (format == FileFormat::jpeg) return is_jpeg_stream(file);
  if (format != FileFormat::png) return format == FileFormat::gif;
  const Chunks chunks = png_chunks(file);
  return chunks.contains("fcTL") && chunks.contains("IDAT") &&
         chunks.at("fcTL").offset < chunks.at("IDAT").offset;
}

}  // namespace

std::unique_ptr<FrameSource> open_source_quickly(const std::filesystem::path& path,
                                                 const Selection& selection, const std::stop_token& stop) {
  const auto source_of = [&](Pictures pictures) {
    naming_file(path, [&] { report_selection(pictures.info, selection); });
    return picture_source(std::move(pictures), stop);
  };
  std::error_code missing;
  if (std::filesystem::is_directory(path, missing)) return source_of(read_folder(path, selection, stop));

  const auto file = open_shared(path);
  const FileFormat format = naming_file(path, [&] { return format_of(*file, path); });
  if (is_read_by_ffmpeg(format)) {
    SourceInfo no_choice;
    naming_file(path, [&] { report_selection(no_choice, selection); });
    return open_video(path, file, stop);
  }
  std::unique_ptr<FrameSource> pictures = source_of(read_pictures(path, file, selection, stop));
  if (!naming_file(path, [&] { return may_be_animated(*file, format); })) return pictures;
  std::unique_ptr<FrameSource> animation = open_video(path, file, stop);
  return std::move(animation->info().frames > 1 ? animation : pictures);
}

std::unique_ptr<FrameSource> open_source(const std::filesystem::path& path, const SourceOptions& options,
                                         const std::stop_token& stop) {
  std::unique_ptr<FrameSource> source = open_source_quickly(path, options.selection, stop);
  if (source->info().range_is_partial && !source->info().window_is_given && !options.levels)
    source = with_whole_range(*source, stop);
  if (!options.levels && !options.crop) return source;
  return naming_file(path, [&] { return with_options(*source, options); });
}

std::unique_ptr<FrameSource> still_source(Buffer picture, std::string format) {
  SourceInfo info{
      .size = picture.shape().size(), .channels = picture.shape().channels, .format = std::move(format)};
  return picture_source(one_picture(std::move(info), {std::move(picture)}), {});
}

}  // namespace ks::io
