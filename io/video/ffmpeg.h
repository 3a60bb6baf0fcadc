#pragma once

#include <array>
#include <memory>
#include <new>
#include <string>
#include <type_traits>

#include "io/video/ffmpeg_functions.h"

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

// Problems are reported as errors and warnings of our own, one line each.
inline void keep_ffmpeg_quiet() {
  [[maybe_unused]] static const bool once = (av_log_set_level(AV_LOG_QUIET), true);
}

struct FreeIo {
  void operator()(AVIOContext* io) const {
    av_free(io->buffer);
    avio_context_free(&io);
  }
};
using IoPtr = std::unique_ptr<AVIOContext, FreeIo>;

// FFmpeg's way into a file of ours, with which every use of it begins. Either `read` or `write` is null.
template <class Read, class Write, class Seek>
IoPtr make_io(void* self, Read read, Write write, Seek seek) {
  keep_ffmpeg_quiet();
  constexpr int buffer_bytes = 1 << 16;
  auto* buffer = static_cast<unsigned char*>(allocated(av_malloc(buffer_bytes)));
  AVIOContext* io =
      avio_alloc_context(buffer, buffer_bytes, std::is_null_pointer_v<Read>, self, read, write, seek);
  if (io == nullptr) av_free(buffer);
  return IoPtr(allocated(io));
}

inline std::string ffmpeg_reason(int code) {
  std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
  av_strerror(code, text.data(), text.size());
  return text.data();
}

}  // namespace ks::io
