#pragma once

#include <functional>

#include "io/video/ffmpeg.h"

namespace ks::io {

// Turns packets into frames. A frame carries the pts of its packet.
class Decoder {
 public:
  // A strict decoder fails on damage that it would otherwise hide.
  explicit Decoder(const AVCodecParameters& codec, bool strict = false);

  // Decodes the next frame, asking `next_packet` for as many packets as needed and skipping undecodable ones.
  // Returns null once `next_packet` has returned null and the last frame is out.
  FramePtr next(const std::function<PacketPtr()>& next_packet);
  // Forgets all packets so far.
  void reset();
  // Whether the stream itself has stated its frame rate so far.
  bool knows_rate() const { return context_->framerate.num > 0; }
  // How many packets have been undecodable.
  int failures() const { return failures_; }

 private:
  std::unique_ptr<AVCodecContext, ReleaseIndirectly<avcodec_free_context>> context_;
  bool draining_ = false;
  int failures_ = 0;
};

bool is_damaged(const AVFrame& frame);
// Whether the frame was decoded without any other, and without damage.
bool is_whole_key_frame(const AVFrame& frame);
// A hash of the frame's pixels and palette.
std::size_t fingerprint(const AVFrame& frame);

}  // namespace ks::io
