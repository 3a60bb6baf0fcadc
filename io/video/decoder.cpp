#include "io/video/decoder.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/image/shape.h"

namespace ks::io {
namespace {

// PFM and PHM store their bottom row first, which FFmpeg heeds only from version 6 on.
bool decodes_upside_down(AVCodecID codec) {
  return (codec == AV_CODEC_ID_PFM || codec == AV_CODEC_ID_PHM) && LIBAVCODEC_VERSION_MAJOR < 60;
}

// For formats whose planes all have the frame's height.
void reverse_rows(AVFrame& frame) {
  for (int plane = 0; plane < AV_NUM_DATA_POINTERS && frame.data[plane] != nullptr; ++plane) {
    frame.data[plane] += std::ptrdiff_t{frame.height - 1} * frame.linesize[plane];
    frame.linesize[plane] = -frame.linesize[plane];
  }
}

}  // namespace

Decoder::Decoder(const AVCodecParameters& codec, bool strict) {
  const AVCodec* implementation = avcodec_find_decoder(codec.codec_id);
  if (implementation == nullptr) {
    throw Error(fmt::format("FFmpeg cannot decode its video ({}); convert it to H.264",
                            avcodec_get_name(codec.codec_id)));
  }
  context_.reset(allocated(avcodec_alloc_context3(implementation)));
  int status = avcodec_parameters_to_context(context_.get(), &codec);
  context_->max_pixels = max_pixels;
  if (strict) context_->err_recognition |= AV_EF_EXPLODE;
  context_->thread_count = strict ? 1 : 0;  // the failure of a slice on another thread is lost
  // Threads over frames hide damage differently from run to run, and delay the frame after a seek.
  context_->thread_type = FF_THREAD_SLICE;
  if (status >= 0) status = avcodec_open2(context_.get(), implementation, nullptr);
  if (status < 0)
    throw Error("its video cannot be decoded (" + ffmpeg_reason(status) + "); convert it to H.264");
}

FramePtr Decoder::next(const std::function<PacketPtr()>& next_packet) {
  FramePtr frame(allocated(av_frame_alloc()));
  while (true) {
    const int status = avcodec_receive_frame(context_.get(), frame.get());
    if (status >= 0) {
      if (decodes_upside_down(context_->codec_id)) reverse_rows(*frame);
      return frame;
    }
    if (status == AVERROR(ENOMEM)) throw std::bad_alloc();
    if (status == AVERROR_EOF || (draining_ && status == AVERROR(EAGAIN))) return nullptr;
    if (status != AVERROR(EAGAIN)) {
      ++failures_;
      continue;
    }

    const PacketPtr packet = next_packet();
    draining_ = !packet;
    const int sent = avcodec_send_packet(context_.get(), packet.get());
    if (sent == AVERROR(ENOMEM)) throw std::bad_alloc();
    if (sent < 0 && packet) ++failures_;
  }
}

void Decoder::reset() {
  avcodec_flush_buffers(context_.get());
  draining_ = false;
}

bool is_damaged(const AVFrame& frame) {
  return frame.decode_error_flags != 0 || (frame.flags & AV_FRAME_FLAG_CORRUPT) != 0;
}

bool is_whole_key_frame(const AVFrame& frame) {
#ifdef AV_FRAME_FLAG_KEY
  const bool key = (frame.flags & AV_FRAME_FLAG_KEY) != 0;
#else
  const bool key = frame.key_frame != 0;
#endif
  return key && !is_damaged(frame);
}

std::size_t fingerprint(const AVFrame& frame) {
  const auto format = static_cast<AVPixelFormat>(frame.format);
  std::size_t hash = 0;
  const auto add = [&](const std::uint8_t* bytes, int count) {
    hash = 31 * hash + std::hash<std::string_view>()(
                           {reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(count)});
  };
  for (int plane = 0; plane < av_pix_fmt_count_planes(format); ++plane) {
    const int shrink = plane == 1 || plane == 2 ? av_pix_fmt_desc_get(format)->log2_chroma_h : 0;
    const int row_bytes = std::max(av_image_get_linesize(format, frame.width, plane), 0);
    for (std::ptrdiff_t y = 0; y << shrink < frame.height; ++y)
      add(frame.data[plane] + y * frame.linesize[plane], row_bytes);
  }
  if (format == AV_PIX_FMT_PAL8) add(frame.data[1], AVPALETTE_SIZE);
  return hash;
}

}  // namespace ks::io
