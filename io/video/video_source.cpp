#include "io/video/video_source.h"

#include <fmt/core.h>

#include <algorithm>

#include "io/source/levels.h"
#include "io/source/nearby_frames.h"
#include "io/video/decoder.h"
#include "io/video/demuxer.h"
#include "io/video/frame_converter.h"
#include "io/video/frame_index.h"

namespace ks::io {
namespace {

// What all readers of one clip share.
struct Clip {
  std::filesystem::path path;
  std::shared_ptr<const InputFile> file;
  FrameIndex index;
};

std::size_t bytes_in(const AVFrame& frame) {
  std::size_t bytes = 0;
  for (const AVBufferRef* plane : frame.buf) bytes += plane != nullptr ? plane->size : 0;
  return bytes;
}

class VideoSource final : public FrameSource {
 public:
  VideoSource(std::shared_ptr<const Clip> clip, SourceInfo info)
      : clip_(std::move(clip)), info_(std::move(info)) {}

  // Fills in the info from the first frame, except for the range and the window.
  void describe() {
    const AVFrame& first = decoded(0);
    check_size({first.width, first.height});
    const int frames = static_cast<int>(clip_->index.packet_of_frame.size());
    info_ = {.size = demuxer_->orientation().upright_size({first.width, first.height}),
             .channels = FrameConverter::channels_of(first),
             .frames = frames,
             .frames_per_second = clip_->index.frames_per_second,
             .format = avcodec_get_name(demuxer_->stream().codecpar->codec_id),
             .warnings = clip_->index.warnings,
             .pixel_aspect = demuxer_->pixel_aspect(),
             .frame_seconds = clip_->index.frame_seconds,
             .deep = FrameConverter::is_deep(first)};
    info_.uncropped_size = info_.size;
    if (FrameConverter::bits_of(first) > 8 && !info_.deep) {
      info_.warnings.push_back(fmt::format("its {}-bit values are scaled to 8 bits over their whole range",
                                           FrameConverter::bits_of(first)));
    }
  }

  void find_window(const std::stop_token& stop) {
    info_.range = range_of(*this, stop);
    info_.window = default_window(info_.range);
  }

  const SourceInfo& info() const override { return info_; }

  Buffer read(int frame, Colour colour, BufferPool& pool) override {
    if (info_.deep) return windowed(read_original(frame), info_.window, false, pool);
    return naming_file(clip_->path, [&] {
      const AVFrame& picture = like_the_first(frame);
      const bool grey = colour == Colour::grey_preferred && FrameConverter::stores_grey(picture);
      return upright(converter_.convert(picture, grey ? 1 : info_.channels, pool), demuxer_->orientation());
    });
  }

  Buffer read_original(int frame) override {
    if (!info_.deep) return {};
    return naming_file(clip_->path, [&] {
      const Buffer values = FrameConverter::original(like_the_first(frame));
      return upright(values, demuxer_->orientation());
    });
  }

  std::unique_ptr<FrameSource> clone() const override { return std::make_unique<VideoSource>(clip_, info_); }

 private:
  const AVFrame& like_the_first(int frame) {
    const AVFrame& picture = decoded(frame);
    if (demuxer_->orientation().upright_size({picture.width, picture.height}) != info_.size ||
        (info_.deep &&
         (!FrameConverter::is_deep(picture) || FrameConverter::channels_of(picture) != info_.channels))) {
      throw Error(fmt::format("frame {} differs from frame 0 in size or depth; cut the clip there", frame));
    }
    return picture;
  }

  const AVFrame& decoded(int frame) {
    if (frame < 0 || frame >= std::ssize(clip_->index.packet_of_frame))
      throw Error(fmt::format("there is no frame {}", frame));
    if (!cache_.contains(frame)) {
      const int entry = clip_->index.entry_packet(frame);
      if (!decoder_ || frame <= last_frame_ || entry > next_packet_) go_to(entry);
      // Some key frames are not what they claim to be.
      if (!decode_up_to(frame) && entry_ > 0) {
        go_to(0);
        decode_up_to(frame);
      }
    }
    if (!cache_.contains(frame))
      throw Error(fmt::format("frame {} is damaged; save or copy the clip again", frame));
    return *cache_.at(frame);
  }

  bool decode_up_to(int wanted) {
    const FrameIndex& index = clip_->index;
    while (FramePtr picture = decoder_->next([this] { return next_packet(); })) {
      const bool known = picture->pts >= 0 && picture->pts < std::ssize(index.packets);
      int frame = last_frame_ + 1;
      if (index.can_seek) frame = known ? index.packets[picture->pts].frame : -1;
      // A frame that is shown before the entry was decoded without the frames that it refers to.
      if (frame < 0 || (entry_ > 0 && frame < index.packets[entry_].frame)) continue;
      last_frame_ = frame;
      const std::size_t bytes = bytes_in(*picture);
      cache_.keep(frame, std::move(picture), bytes, wanted);
      if (frame >= wanted) return frame == wanted;
    }
    last_frame_ = static_cast<int>(index.packet_of_frame.size());
    return false;
  }

  PacketPtr next_packet() {
    if (next_packet_ >= std::ssize(clip_->index.packets)) return nullptr;
    PacketPtr packet = waiting_ ? std::move(waiting_) : demuxer_->next();
    if (packet) packet->pts = packet->dts = next_packet_++;
    return packet;
  }

  void go_to(int entry) {
    if (entry > 0 && decoder_ && seek_to(entry)) {
      decoder_->reset();
    } else {
      // The slow way, which works in any container. A palette or a header may come with the first packet
      // only.
      decoder_.reset();
      demuxer_ = std::make_unique<Demuxer>(clip_->file);
      decoder_ = std::make_unique<Decoder>(*demuxer_->stream().codecpar);
      waiting_ = nullptr;
      next_packet_ = 0;
      if (entry > 0) {
        decoder_->next([this] { return next_packet_ == 0 ? next_packet() : nullptr; });
        decoder_->reset();
        for (; next_packet_ < entry; ++next_packet_) demuxer_->next();
      }
    }
    entry_ = next_packet_ = entry;
    last_frame_ = -1;
  }

  // Seeks to the packet `entry`. Returns whether the demuxer gave exactly that packet, which `waiting_` then
  // holds.
  bool seek_to(int entry) {
    const FrameIndex::Packet& wanted = clip_->index.packets[entry];
    const std::int64_t timestamp = wanted.pts != AV_NOPTS_VALUE ? wanted.pts : wanted.dts;
    if (wanted.position < 0 || timestamp == AV_NOPTS_VALUE) return false;
    for (const std::int64_t attempt : {timestamp, wanted.dts}) {
      if (attempt == AV_NOPTS_VALUE || !demuxer_->seek(attempt)) continue;
      waiting_ = demuxer_->next();
      while (waiting_ && waiting_->pos < wanted.position) waiting_ = demuxer_->next();
      if (waiting_ && waiting_->pos == wanted.position && waiting_->size == wanted.size) return true;
    }
    return false;
  }

  std::shared_ptr<const Clip> clip_;
  SourceInfo info_;
  std::unique_ptr<Demuxer> demuxer_;
  std::unique_ptr<Decoder> decoder_;
  FrameConverter converter_;
  PacketPtr waiting_;
  int entry_ = 0;  // the packet at which decoding started
  int next_packet_ = 0;
  int last_frame_ = -1;
  NearbyFrames<FramePtr> cache_;
};

}  // namespace

std::unique_ptr<FrameSource> open_video(const std::filesystem::path& path,
                                        std::shared_ptr<const InputFile> file, const std::stop_token& stop) {
  FrameIndex index = naming_file(path, [&] { return index_frames(file, stop); });
  auto source = std::make_unique<VideoSource>(
      std::make_shared<const Clip>(Clip{path, std::move(file), std::move(index)}), SourceInfo{});
  naming_file(path, [&] { source->describe(); });
  if (source->info().deep) source->find_window(stop);
  return source;
}

}  // namespace ks::io
