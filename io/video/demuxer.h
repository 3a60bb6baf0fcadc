#pragma once

#include <optional>

#include "io/file/input_file.h"
#include "io/source/orientation.h"
#include "io/video/ffmpeg.h"

namespace ks::io {

// The packets of a file's video stream. FFmpeg never sees the file's name and can open nothing else,
// so a name is never a protocol or a pattern, and a playlist leads nowhere.
class Demuxer {
 public:
  explicit Demuxer(std::shared_ptr<const InputFile> file);
  Demuxer(const Demuxer&) = delete;
  Demuxer& operator=(const Demuxer&) = delete;

  const AVStream& stream() const { return *stream_; }
  double frames_per_second() const;
  // False for a bare stream, whose times FFmpeg makes up.
  bool has_times() const;
  // Whether it is a GIF or a PNG whose first frame has no delay, for which FFmpeg makes one up.
  bool lacks_delay() const;
  // False if a packet that the end of the file cuts short looks like any other.
  bool gives_packet_lengths() const;
  // Whether the container holds an alpha channel beside the video, as WebM may. It is not decoded.
  bool has_separate_alpha() const;
  // The rate at which a phone says that it filmed, or 0.
  double capture_rate() const;
  // An upright pixel's height over its width.
  double pixel_aspect() const;
  // The seconds that the container promises, or 0.
  double duration() const;
  // Phones store a clip as the sensor lay, with a note of how to turn it.
  Orientation orientation() const;

  // The next packet; null at the end.
  PacketPtr next();
  // Goes to a key frame at or before that time, as well as the container can.
  bool seek(std::int64_t timestamp);

 private:
  std::int64_t read_here(std::span<char> bytes) const;
  static int read_bytes(void* self, std::uint8_t* bytes, int count);
  static std::int64_t seek_bytes(void* self, std::int64_t offset, int whence);

  std::shared_ptr<const InputFile> file_;
  std::optional<std::int64_t> insertion_;  // where FFmpeg is shown a block that a GIF lacks
  std::int64_t offset_ = 0;                // our own, since several demuxers share the file
  IoPtr io_;
  std::unique_ptr<AVFormatContext, ReleaseIndirectly<avformat_close_input>> format_;
  AVStream* stream_ = nullptr;
};

}  // namespace ks::io
