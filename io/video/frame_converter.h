#pragma once

#include "core/image/buffer_pool.h"
#include "io/video/ffmpeg.h"

struct SwsContext;

namespace ks::io {

// From a decoded frame to 8-bit, full-range grey or RGB.
class FrameConverter {
 public:
  // 1 if the frame's format or palette can hold only grey, else 3.
  static int channels_of(const AVFrame& frame);
  static int bits_of(const AVFrame& frame);
  // Whether the frame has an alpha channel that is in use.
  static bool has_transparency(const AVFrame& frame);
  // Whether grey comes from the frame itself, and not from its red, green and blue.
  static bool stores_grey(const AVFrame& frame);

  // Whether the frame holds measured values of more than 8 bits. Deep YUV is footage, made to be shown as it
  // is.
  static bool is_deep(const AVFrame& frame);
  // A deep frame's own values, as f32.
  static Buffer original(const AVFrame& frame);

  Buffer convert(const AVFrame& frame, int channels, BufferPool& pool);

 private:
  struct FreeScaler {
    void operator()(SwsContext* scaler) const;
  };

  void scale(const AVFrame& frame, const Buffer& output);

  std::unique_ptr<SwsContext, FreeScaler> scaler_;
};

}  // namespace ks::io
