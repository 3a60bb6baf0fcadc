#pragma once

#include <set>

#include "io/source/nearby_frames.h"
#include "io/video/decoder.h"
#include "io/video/demuxer.h"
#include "io/video/frame_index.h"
#include "io/video/frame_spill.h"

namespace ks::io {

// Decodes a clip's frames in any order. Each is the frame that decoding from the start would give.
class FrameReader {
 public:
  FrameReader(std::shared_ptr<const InputFile> file, std::shared_ptr<const FrameIndex> index)
      : file_(std::move(file)), index_(std::move(index)) {}

  // The frame stays valid until the next call. Throws Error, or Cancelled once `stop` asks.
  const AVFrame& read(int frame, const std::stop_token& stop);
  // These two exist once a frame has been read.
  const Demuxer& demuxer() const { return *demuxer_; }
  const Decoder& decoder() const { return *decoder_; }

 private:
  int entry_for(int frame) const;
  void decode(int frame, bool backwards, const std::stop_token& stop);
  bool decode_up_to(int wanted, bool backwards, const std::stop_token& stop);
  bool is_as_from_the_start(int frame, const AVFrame& picture) const;
  PacketPtr next_packet();
  void go_to(int entry);
  bool seek_to(int entry);

  std::shared_ptr<const InputFile> file_;
  std::shared_ptr<const FrameIndex> index_;
  std::unique_ptr<Demuxer> demuxer_;
  std::unique_ptr<Decoder> decoder_;
  PacketPtr waiting_;
  int entry_ = 0;  // the packet at which decoding started
  int next_packet_ = 0;
  int last_decoded_ = -1;
  int last_read_ = -1;
  std::set<int> false_entries_;  // packets that are marked as key frames, but gave wrong pictures
  NearbyFrames<FramePtr> cache_;
  FrameSpill spill_;
};

}  // namespace ks::io
