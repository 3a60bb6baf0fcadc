#include "io/source/open_source.h"

#include "io/file/file_format.h"
#include "io/pictures/picture_source.h"
#include "io/pictures/readers.h"
#include "io/source/adjusted_source.h"
#include "io/video/video_source.h"

namespace ks::io {
namespace {

// Whether the file may be an animation. A PNG counts only if its own picture is the first frame, which an
// fcTL chunk before the pixels says.
bool may_be_animated(const InputFile& file, FileFormat format) {
  if (format != FileFormat::png) return format == FileFormat::gif;
  constexpr int signature_bytes = 8;
  constexpr int frame_bytes = 12;  // a chunk's length, name and checksum
  for (std::int64_t chunk = signature_bytes;;) {
    const std::string head = file.bytes(chunk, 8);
    if (head.size() < 8 || head.ends_with("IDAT") || head.ends_with("fcTL")) return head.ends_with("fcTL");
    chunk += std::int64_t{number_at(head, 0, 4, true)} + frame_bytes;
  }
}

}  // namespace

std::unique_ptr<FrameSource> open_source(const std::filesystem::path& path, const std::stop_token& stop) {
  std::error_code missing;
  if (std::filesystem::is_directory(path, missing)) return picture_source(read_folder(path, stop), stop);

  const auto file = open_shared(path);
  const FileFormat format = naming_file(path, [&] { return format_of(*file); });
  if (format == FileFormat::other) return open_video(path, file, stop);
  std::unique_ptr<FrameSource> pictures = picture_source(read_pictures(path, file, stop), stop);
  if (!may_be_animated(*file, format)) return pictures;
  std::unique_ptr<FrameSource> animation = open_video(path, file, stop);
  return std::move(animation->info().frames > 1 ? animation : pictures);
}

std::unique_ptr<FrameSource> open_source(const std::filesystem::path& path, const SourceOptions& options,
                                         const std::stop_token& stop) {
  std::unique_ptr<FrameSource> source = open_source(path, stop);
  if (options == SourceOptions{}) return source;
  return naming_file(path, [&] { return with_options(*source, options); });
}

std::unique_ptr<FrameSource> still_source(Buffer picture, std::string format) {
  SourceInfo info{
      .size = picture.shape().size(), .channels = picture.shape().channels, .format = std::move(format)};
  return picture_source(
      {std::move(info),
       [picture = std::move(picture)](int /*frame*/, const std::stop_token& /*stop*/) { return picture; }},
      {});
}

}  // namespace ks::io
