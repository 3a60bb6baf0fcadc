#pragma once

#include <cstdint>
#include <stop_token>
#include <string>
#include <vector>

#include "io/file/input_file.h"

namespace ks::io {

// Which packet holds which frame. Frame N is the Nth picture that decoding from the start gives.
// Headers and timestamps are often wrong, so packets are known by their number, which decoding carries
// through in place of their pts.
struct FrameIndex {
  struct Packet {
    std::int64_t position;  // in the file, or -1
    std::int64_t pts;
    std::int64_t dts;
    int size;
    bool key;
    bool hidden;     // needed by other frames, but cut from the clip
    int frame = -1;  // the frame that this packet decodes to, if any
  };

  std::vector<Packet> packets;
  std::vector<int> packet_of_frame;
  // Of each frame, if the index was made by decoding. They show whether a seek has given the right pictures.
  std::vector<std::size_t> fingerprints;
  // False if some packet gives several frames, which can then only be counted from the start.
  bool can_seek = true;
  double frames_per_second = 0;
  std::vector<double> frame_seconds;  // empty if the rate is steady
  std::vector<std::string> warnings;
};

FrameIndex index_frames(const std::shared_ptr<const InputFile>& file, const std::stop_token& stop);

}  // namespace ks::io
