#pragma once

#include <deque>
#include <stop_token>

#include "io/video/ffmpeg.h"

namespace ks::io {

// The last packets of a stream. Where the container does not give a packet's length, only decoding them shows
// that the file was cut.
class StreamEnd {
 public:
  void add(PacketPtr packet);
  // Whether the last packet gives no frame or a damaged one, though those before it give sound ones.
  bool is_cut(const AVCodecParameters& codec, const std::stop_token& stop) const;

 private:
  std::deque<PacketPtr> packets_;
  std::size_t bytes_ = 0;
};

}  // namespace ks::io
