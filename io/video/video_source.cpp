#include "io/video/video_source.h"

#include <fmt/core.h>

#include "io/source/levels.h"
#include "io/source/warnings.h"
#include "io/video/frame_converter.h"
#include "io/video/frame_reader.h"

namespace ks::io {
namespace {

// What all readers of one clip share.
struct Clip {
  std::filesystem::path path;
  std::shared_ptr<const InputFile> file;
  std::shared_ptr<const FrameIndex> index;
};

void warn_about_colours(SourceInfo& info, const AVFrame& first, const Demuxer& demuxer) {
  if (is_hdr(first.color_trc)) {
    info.warnings.emplace_back(hdr_warning);
  } else if (FrameConverter::bits_of(first) > 8 && !info.deep) {
    info.warnings.push_back(scaling_warning(FrameConverter::bits_of(first)));
  }
  if (demuxer.has_separate_alpha() || FrameConverter::has_transparency(first))
    info.warnings.emplace_back(alpha_warning);
}

void warn_about_rate(SourceInfo& info, const FrameReader& reader) {
  if (info.frames_per_second == 0) return;
  if ((!reader.demuxer().has_times() && !reader.decoder().knows_rate()) ||
      (info.frame_seconds.empty() && reader.demuxer().lacks_delay())) {
    info.warnings.push_back(fmt::format("{}, so {:g} frames a second is a guess, and so are all times",
                                        no_rate_warning, info.frames_per_second));
  }
  const double captured = reader.demuxer().capture_rate();
  if (captured > 1.5 * info.frames_per_second) {
    info.warnings.push_back(fmt::format(
        "it is slow motion, filmed at {:g} frames a second; times are those of playing it at {:.4g}",
        captured, info.frames_per_second));
  }
}

class VideoSource final : public FrameSource {
 public:
  VideoSource(Clip clip, SourceInfo info, Orientation orientation)
      : clip_(std::move(clip)),
        info_(std::move(info)),
        orientation_(orientation),
        reader_(clip_.file, clip_.index) {}

  // Fills in the info from the first frame, except for the range and the window.
  void describe() {
    const AVFrame& first = reader_.read(0, stop_);
    check_size({first.width, first.height});
    const Demuxer& demuxer = reader_.demuxer();
    orientation_ = demuxer.orientation();
    info_ = {.size = orientation_.upright_size({first.width, first.height}),
             .channels = FrameConverter::channels_of(first),
             .frames = static_cast<int>(clip_.index->packet_of_frame.size()),
             .frames_per_second = clip_.index->frames_per_second,
             .format = avcodec_get_name(demuxer.stream().codecpar->codec_id),
             .warnings = clip_.index->warnings,
             .pixel_aspect = demuxer.pixel_aspect(),
             .frame_seconds = clip_.index->frame_seconds,
             .deep = FrameConverter::is_deep(first)};
    info_.uncropped_size = info_.size;
    warn_about_colours(info_, first, demuxer);
    warn_about_rate(info_, reader_);
  }

  void find_first_range(const std::stop_token& stop) { set_range(info_, range_of(*this, 1, stop), 1); }

  const SourceInfo& info() const override { return info_; }

  Buffer read(int frame, Colour colour, BufferPool& pool) override {
    if (info_.deep) return windowed(read_original(frame), info_, pool);
    return naming_file(clip_.path, [&] {
      const AVFrame& picture = like_the_first(frame);
      const bool grey = colour == Colour::grey_preferred && FrameConverter::stores_grey(picture);
      return upright(converter_.convert(picture, grey ? 1 : info_.channels, pool), orientation_);
    });
  }

  Buffer read_original(int frame) override {
    if (!info_.deep) return {};
    return naming_file(
        clip_.path, [&] { return upright(FrameConverter::original(like_the_first(frame)), orientation_); });
  }

  void stop_on(const std::stop_token& stop) override { stop_ = stop; }

  std::unique_ptr<FrameSource> clone() const override {
    return std::make_unique<VideoSource>(clip_, info_, orientation_);
  }

 private:
  const AVFrame& like_the_first(int frame) {
    const AVFrame& picture = reader_.read(frame, stop_);
    if (orientation_.upright_size({picture.width, picture.height}) != info_.size ||
        (info_.deep &&
         (!FrameConverter::is_deep(picture) || FrameConverter::channels_of(picture) != info_.channels))) {
      throw Error(fmt::format("frame {} differs from frame 0 in size or depth; cut the clip there", frame));
    }
    return picture;
  }

  Clip clip_;
  SourceInfo info_;
  Orientation orientation_;
  FrameReader reader_;
  FrameConverter converter_;
  std::stop_token stop_;
};

}  // namespace

std::unique_ptr<FrameSource> open_video(const std::filesystem::path& path,
                                        std::shared_ptr<const InputFile> file, const std::stop_token& stop) {
  auto index =
      naming_file(path, [&] { return std::make_shared<const FrameIndex>(index_frames(file, stop)); });
  auto source = std::make_unique<VideoSource>(Clip{path, std::move(file), std::move(index)}, SourceInfo{},
                                              Orientation{});
  naming_file(path, [&] { source->describe(); });
  if (source->info().deep) source->find_first_range(stop);
  return source;
}

}  // namespace ks::io
