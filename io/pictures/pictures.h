#pragma once

#include <array>
#include <functional>
#include <stop_token>

#include "core/image/frame_source.h"

namespace ks::io {

struct Decoded {
  Buffer picture;
  std::string warning{};  // about what only decoding shows
  bool damaged = false;   // the warning says that a part of the picture is wrong
};

// One or more frames that can each be decoded on their own. A reader fills this in from headers alone
// where it can, since a folder has many.
struct Pictures {
  SourceInfo info;  // without the range, and with a window only if the file gives one
  // Decodes a frame upright, as u8, or as f32 if it is deep. A clip in colour may have grey frames. One
  // thread at a time may call it. A decoder that can take long throws Cancelled once `stop` asks.
  std::function<Decoded(int frame, const std::stop_token& stop)> decode;
  // The same for a video, which may store its own grey: see Colour::grey_preferred. Empty for others.
  std::function<Decoded(int frame, const std::stop_token& stop)> decode_grey{};
};

// A picture that has been decoded already.
Pictures one_picture(SourceInfo info, Decoded decoded);

// Counts `next` as one more frame of the clip. If its size or depth differs, this warns instead and returns
// false.
bool extend_clip(SourceInfo& clip, const SourceInfo& next, std::string_view next_name);

// Whether a frame that is read again is still one of that clip.
inline bool still_fits(const SourceInfo& frame, const SourceInfo& clip) {
  return frame.size == clip.size && frame.deep == clip.deep && frame.channels <= clip.channels;
}

using Palette = std::vector<std::array<std::uint8_t, 3>>;

// 1 if all entries are grey, else 3.
int channels_of(const Palette& palette);

}  // namespace ks::io
