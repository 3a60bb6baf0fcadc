#pragma once

#include <functional>

#include "io/video/ffmpeg.h"

namespace ks::io {

// Turns packets into frames. A frame carries the pts of its packet.
class Decoder {
 public:
  explicit Decoder(const AVCodecParameters& codec);

  // Decodes the next frame, asking `next_packet` for as many packets as needed and skipping undecodable ones.
  // Returns null once `next_packet` has returned null and the last frame is out.
  FramePtr next(const std::function<PacketPtr()>& next_packet);
  // Forgets all packets so far.
  void reset();

 private:
  std::unique_ptr<AVCodecContext, ReleaseIndirectly<avcodec_free_context>> context_;
  bool draining_ = false;
};

}  // namespace ks::io
