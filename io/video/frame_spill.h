#pragma once

#include <map>

#include "io/video/ffmpeg.h"
#include "platform/files.h"

namespace ks::io {

// Decoded frames in a scratch file. Reading backwards would otherwise decode a group of frames again for each
// handful that fits in memory. Without room on the disk, it keeps nothing.
class FrameSpill {
 public:
  static constexpr std::uintmax_t max_bytes = std::uintmax_t{4} << 30;

  // Keeps the frame, unless it is too far before the `playhead` for the room that there is.
  void keep(int number, const AVFrame& frame, int playhead);
  // Null if that frame is not kept.
  FramePtr find(int number);
  // Forgets the frames and gives their room back.
  void clear() { *this = {}; }

 private:
  struct Kept {
    FramePtr properties;
    std::int64_t offset;
  };

  FramePtr in_one_buffer(const AVFrame& like);

  // A fresh buffer for each frame would cost more in page faults than the copy does.
  std::map<int, std::unique_ptr<AVBufferPool, ReleaseIndirectly<av_buffer_pool_uninit>>> pools_;  // by size
  platform::Stream file_;
  std::int64_t room_ = -1;  // unknown until the first frame comes
  std::int64_t used_ = 0;
  std::map<int, Kept> frames_;
};

}  // namespace ks::io
