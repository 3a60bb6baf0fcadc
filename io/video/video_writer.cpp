#include "io/video/video_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <exception>

#include "core/base/error.h"
#include "io/file/paths.h"
#include "io/video/ffmpeg.h"

namespace ks::io {
namespace {

// FFmpeg's way into an OutputFile. An exception may not pass through its C code, so it is kept for later.
class Sink {
 public:
  explicit Sink(OutputFile& file) : file_(file) {
    // FFmpeg 7 made the bytes const.
    const auto write = [](void* self, auto* bytes, int count) {
      return static_cast<Sink*>(self)->guarded(count, [&](OutputFile& to) {
        to.write({reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(count)});
      });
    };
    const auto seek = [](void* self, std::int64_t offset, int whence) -> std::int64_t {
      if (whence != SEEK_SET) return AVERROR(ENOSYS);
      return static_cast<Sink*>(self)->guarded(offset, [&](OutputFile& to) { to.seek(offset); });
    };
    context_ = make_io(this, nullptr, write, seek);
  }
  Sink(const Sink&) = delete;
  Sink& operator=(const Sink&) = delete;
  ~Sink() = default;

  AVIOContext* context() const { return context_.get(); }

  void check(int code) const {
    if (failure_) std::rethrow_exception(failure_);
    if (code < 0) {
      throw Error(fmt::format("{}: the clip cannot be encoded ({}); try the other of .mp4 and .avi",
                              file_.path().string(), ffmpeg_reason(code)));
    }
  }

 private:
  template <class Number, class Work>
  Number guarded(Number success, const Work& work) noexcept {
    try {
      work(file_);
      return success;
    } catch (...) {
      failure_ = std::current_exception();
      return AVERROR(EIO);
    }
  }

  OutputFile& file_;
  IoPtr context_;
  std::exception_ptr failure_;
};

struct RgbTriple {
  int red;
  int green;
  int blue;
};

RgbTriple colour_at(Pixels picture, int x, int y) {
  const std::uint8_t* pixel = &picture(std::min(x, picture.width - 1), std::min(y, picture.height - 1));
  return picture.channels == 1 ? RgbTriple{*pixel, *pixel, *pixel} : RgbTriple{pixel[0], pixel[1], pixel[2]};
}

View<std::uint8_t> plane_of(const AVFrame& frame, int plane, int channels = 1) {
  return {frame.data[plane], frame.width, frame.height, channels, frame.linesize[plane]};
}

// BT.601 in limited range, with weights in 65536ths.
void fill_yuv(const AVFrame& frame, Pixels picture) {
  const auto mix = [](RgbTriple colour, RgbTriple weights, int offset, int shift) {
    const int sum = colour.red * weights.red + colour.green * weights.green + colour.blue * weights.blue;
    return static_cast<std::uint8_t>(offset + ((sum + (1 << (shift - 1))) >> shift));
  };
  for (int y = 0; y < frame.height / 2; ++y) {
    for (int x = 0; x < frame.width / 2; ++x) {
      RgbTriple sum{};
      for (int i = 0; i < 4; ++i) {
        const RgbTriple colour = colour_at(picture, 2 * x + i % 2, 2 * y + i / 2);
        plane_of(frame, 0)(2 * x + i % 2, 2 * y + i / 2) = mix(colour, {16829, 33039, 6416}, 16, 16);
        sum = {sum.red + colour.red, sum.green + colour.green, sum.blue + colour.blue};
      }
      plane_of(frame, 1)(x, y) = mix(sum, {-9714, -19070, 28784}, 128, 18);
      plane_of(frame, 2)(x, y) = mix(sum, {28784, -24103, -4681}, 128, 18);
    }
  }
}

void fill_exactly(const AVFrame& frame, Pixels picture) {
  const View<std::uint8_t> plane = plane_of(frame, 0, picture.channels == 1 ? 1 : 4);
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      for (int channel = 0; channel < plane.channels; ++channel)
        plane(x, y, channel) = channel < 3 ? picture(x, y, picture.channels - 1 - channel) : 0;
    }
  }
}

const AVCodec* encoder_for(bool lossless) {
  if (lossless) return avcodec_find_encoder(AV_CODEC_ID_FFV1);
  const AVCodec* h264 = avcodec_find_encoder_by_name("libx264");
  return h264 != nullptr ? h264 : avcodec_find_encoder(AV_CODEC_ID_MPEG4);
}

}  // namespace

class VideoWriter::Encoding {
 public:
  Encoding(OutputFile& file, const Shape& shape, double frames_per_second, double pixel_aspect)
      : sink_(file), lossless_(extension_of(file.path()) == ".avi") {
    AVFormatContext* container = nullptr;
    sink_.check(avformat_alloc_output_context2(&container, nullptr, lossless_ ? "avi" : "mp4", nullptr));
    container_.reset(container);
    container_->pb = sink_.context();
    open_encoder(shape, frames_per_second, pixel_aspect);

    stream_ = allocated(avformat_new_stream(container, nullptr));
    stream_->time_base = encoder_->time_base;
    stream_->avg_frame_rate = encoder_->framerate;
    stream_->sample_aspect_ratio = encoder_->sample_aspect_ratio;
    sink_.check(avcodec_parameters_from_context(stream_->codecpar, encoder_.get()));
    sink_.check(avformat_write_header(container, nullptr));

    frame_->format = encoder_->pix_fmt;
    frame_->width = encoder_->width;
    frame_->height = encoder_->height;
    frame_->quality = encoder_->global_quality;
    frame_->pts = -1;
    sink_.check(av_frame_get_buffer(frame_.get(), 0));
  }

  void write(const Buffer& picture) {
    sink_.check(av_frame_make_writable(frame_.get()));
    (lossless_ ? fill_exactly : fill_yuv)(*frame_, picture.pixels());
    ++frame_->pts;
    send(frame_.get());
  }

  void finish() {
    send(nullptr);
    sink_.check(av_write_trailer(container_.get()));
  }

 private:
  void open_encoder(const Shape& shape, double frames_per_second, double pixel_aspect) {
    const AVCodec* codec = encoder_for(lossless_);
    sink_.check(codec != nullptr ? 0 : AVERROR_ENCODER_NOT_FOUND);
    encoder_.reset(allocated(avcodec_alloc_context3(codec)));
    AVCodecContext& settings = *encoder_;
    settings.width = lossless_ ? shape.width : round_up(shape.width, 2);
    settings.height = lossless_ ? shape.height : round_up(shape.height, 2);
    settings.framerate = av_d2q(frames_per_second, 60'000);
    settings.time_base = av_inv_q(settings.framerate);
    settings.sample_aspect_ratio = av_d2q(1 / pixel_aspect, 255);
    settings.pix_fmt = shape.channels == 1 ? AV_PIX_FMT_GRAY8 : AV_PIX_FMT_BGR0;
    settings.color_range = AVCOL_RANGE_JPEG;
    if (!lossless_) {
      settings.pix_fmt = AV_PIX_FMT_YUV420P;
      settings.color_range = AVCOL_RANGE_MPEG;
      settings.colorspace = AVCOL_SPC_SMPTE170M;
      settings.flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    }
    if (codec->id == AV_CODEC_ID_MPEG4) {
      settings.flags |= AV_CODEC_FLAG_QSCALE;
      settings.global_quality = 2 * FF_QP2LAMBDA;
    }
    AVDictionary* options = nullptr;
    av_dict_set(&options, "crf", "17", 0);
    av_dict_set(&options, "preset", "veryfast", 0);
    const int opened = avcodec_open2(&settings, codec, &options);
    av_dict_free(&options);
    sink_.check(opened);
  }

  void send(const AVFrame* frame) {
    sink_.check(avcodec_send_frame(encoder_.get(), frame));
    while (true) {
      const int received = avcodec_receive_packet(encoder_.get(), packet_.get());
      if (received == AVERROR(EAGAIN) || received == AVERROR_EOF) return;
      sink_.check(received);
      packet_->duration = 1;  // or MP4 would end the clip where its last frame begins
      av_packet_rescale_ts(packet_.get(), encoder_->time_base, stream_->time_base);
      sink_.check(av_interleaved_write_frame(container_.get(), packet_.get()));
    }
  }

  Sink sink_;
  bool lossless_;
  std::unique_ptr<AVFormatContext, void (*)(AVFormatContext*)> container_{nullptr, avformat_free_context};
  std::unique_ptr<AVCodecContext, ReleaseIndirectly<avcodec_free_context>> encoder_;
  AVStream* stream_ = nullptr;
  FramePtr frame_{allocated(av_frame_alloc())};
  PacketPtr packet_{allocated(av_packet_alloc())};
};

bool is_video_name(const std::filesystem::path& path) {
  return extension_of(path) == ".avi" || extension_of(path) == ".mp4";
}

VideoWriter::VideoWriter(OutputFile& file, double frames_per_second, double pixel_aspect)
    : file_(file),
      frames_per_second_(frames_per_second > 0 ? frames_per_second : 25),
      pixel_aspect_(pixel_aspect) {}

VideoWriter::~VideoWriter() = default;

void VideoWriter::write(const Buffer& picture) {
  if (!encoding_)
    encoding_ = std::make_unique<Encoding>(file_, picture.shape(), frames_per_second_, pixel_aspect_);
  encoding_->write(picture);
}

void VideoWriter::finish() {
  encoding_->finish();
}

}  // namespace ks::io
