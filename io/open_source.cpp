#include "io/open_source.h"

#include "io/image_reader.h"
#include "io/input_file.h"
#include "io/video/video_source.h"

namespace ks::io {
namespace {

class StillSource final : public FrameSource {
 public:
  StillSource(Buffer picture, SourceInfo info) : picture_(std::move(picture)), info_(std::move(info)) {}

  const SourceInfo& info() const override { return info_; }
  Buffer read(int /*frame*/, Colour /*colour*/, BufferPool& /*pool*/) override { return picture_; }
  std::unique_ptr<FrameSource> clone() const override { return std::make_unique<StillSource>(*this); }

 private:
  Buffer picture_;
  SourceInfo info_;
};

}  // namespace

std::unique_ptr<FrameSource> still_source(Buffer picture, std::string format,
                                          std::vector<std::string> warnings) {
  SourceInfo info{.size = picture.shape().size(),
                  .channels = picture.shape().channels,
                  .format = std::move(format),
                  .warnings = std::move(warnings)};
  return std::make_unique<StillSource>(std::move(picture), std::move(info));
}

std::unique_ptr<FrameSource> open_source(const std::filesystem::path& path, const std::stop_token& stop) {
  return naming_file(path, [&] {
    auto file = std::make_shared<const InputFile>(path);
    const std::string head = file->head(132);
    // Some DICOM files begin like a TIFF, and FFmpeg would misread them as one.
    if (head.size() == 132 && head.ends_with("DICM")) {
      throw Error("DICOM files cannot be read; export the picture as PNG or the clip as AVI");
    }
    const std::string_view format = image_format(head);
    if (format.empty()) return open_video(path, std::move(file), stop);
    std::unique_ptr<FrameSource> still = still_source(read_image(*file), std::string(format));
    if (format != "GIF") return still;
    std::unique_ptr<FrameSource> animation = open_video(path, std::move(file), stop);
    return std::move(animation->info().frames > 1 ? animation : still);
  });
}

}  // namespace ks::io
