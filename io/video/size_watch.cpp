#include "io/video/size_watch.h"

namespace ks::io {

SizeWatch::SizeWatch(const AVCodecParameters& codec) {
  const AVCodecID id = codec.codec_id;
  const bool parser_tells = id == AV_CODEC_ID_H264 || id == AV_CODEC_ID_HEVC;
  const bool header_tells = id == AV_CODEC_ID_MJPEG || id == AV_CODEC_ID_PNG;
  const AVCodec* decoder = avcodec_find_decoder(id);
  const bool key_frames_tell = id == AV_CODEC_ID_VP9 || id == AV_CODEC_ID_AV1;
  if (decoder == nullptr || (!parser_tells && !header_tells && !key_frames_tell)) return;

  context_.reset(allocated(avcodec_alloc_context3(decoder)));
  int status = avcodec_parameters_to_context(context_.get(), &codec);
  context_->max_pixels = max_pixels;
  if (header_tells) context_->skip_frame = AVDISCARD_ALL;
  if (parser_tells) parser_.reset(av_parser_init(id));
  if (parser_) {
    parser_->flags |= PARSER_FLAG_COMPLETE_FRAMES;
  } else if (status >= 0) {
    status = avcodec_open2(context_.get(), decoder, nullptr);
  }
  if (status < 0) context_.reset();
}

void SizeWatch::look_at(const AVPacket& packet) {
  if (!context_ || changed_) return;
  if (first_ && av_packet_get_side_data(&packet, AV_PKT_DATA_NEW_EXTRADATA, nullptr) != nullptr)
    changed_ = true;
  if ((packet.flags & AV_PKT_FLAG_KEY) == 0) return;
  const Size size = size_in(packet);
  if (size.width <= 0) return;
  if (!first_) first_ = size;
  changed_ |= size != *first_;
}

Size SizeWatch::size_in(const AVPacket& packet) {
  if (parser_) {
    std::uint8_t* frame = nullptr;
    int bytes = 0;
    av_parser_parse2(parser_.get(), context_.get(), &frame, &bytes, packet.data, packet.size, packet.pts,
                     packet.dts, packet.pos);
    return {parser_->width, parser_->height};
  }
  const FramePtr frame(allocated(av_frame_alloc()));
  avcodec_send_packet(context_.get(), &packet);
  avcodec_send_packet(context_.get(), nullptr);
  avcodec_receive_frame(context_.get(), frame.get());
  avcodec_flush_buffers(context_.get());
  return {context_->width, context_->height};
}

}  // namespace ks::io
