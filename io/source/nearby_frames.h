#pragma once

#include <algorithm>
#include <cstddef>
#include <map>

namespace ks::io {

// A cache that keeps the frames nearest to the playhead, and always at least one.
template <class Frame>
class NearbyFrames {
 public:
  // Each reader of a video has a cache, and the window may have five readers.
  static constexpr std::size_t max_bytes = std::size_t{48} << 20;

  bool contains(int number) const { return frames_.contains(number); }
  const Frame& at(int number) const { return frames_.at(number); }

  void keep(int number, Frame frame, std::size_t frame_bytes, int playhead) {
    const std::size_t room = std::max<std::size_t>(1, max_bytes / std::max<std::size_t>(1, frame_bytes));
    frames_[number] = std::move(frame);
    while (frames_.size() > room) {
      const auto last = std::prev(frames_.end());
      frames_.erase(playhead - frames_.begin()->first > last->first - playhead ? frames_.begin() : last);
    }
  }

 private:
  std::map<int, Frame> frames_;
};

}  // namespace ks::io
