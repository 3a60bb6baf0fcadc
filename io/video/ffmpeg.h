#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
}

#include <array>
#include <memory>
#include <new>
#include <string>

namespace ks::io {

// For FFmpeg's functions that free an object through a pointer to its pointer.
template <auto release>
struct ReleaseIndirectly {
  template <class Object>
  void operator()(Object* object) const {
    release(&object);
  }
};

using FramePtr = std::unique_ptr<AVFrame, ReleaseIndirectly<av_frame_free>>;
using PacketPtr = std::unique_ptr<AVPacket, ReleaseIndirectly<av_packet_free>>;

template <class Object>
Object* allocated(Object* object) {
  if (object == nullptr) throw std::bad_alloc();
  return object;
}

inline std::string ffmpeg_reason(int code) {
  std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
  av_strerror(code, text.data(), text.size());
  return text.data();
}

}  // namespace ks::io
