#include "io/video/stream_end.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "core/base/error.h"
#include "io/video/decoder.h"

namespace ks::io {
namespace {

// This many packets after a key frame may be shown before it, and need the group before.
constexpr std::ptrdiff_t most_leading_packets = 32;
constexpr std::size_t max_stream_end_bytes = std::size_t{128} << 20;

// What the last three packets give.
struct LastFrames {
  bool only_last_fails = false;
  std::vector<std::optional<std::size_t>> fingerprints{};  // from the end, of the frames that are sound
};

// The last packet gets `added` more bytes.
LastFrames last_frames(const AVCodecParameters& codec, const std::deque<PacketPtr>& packets, int added,
                       const std::stop_token& stop) {
  Decoder decoder(codec, true);
  std::int64_t count = 0;
  std::vector<int> failures;  // before each packet
  const auto next_packet = [&]() -> PacketPtr {
    throw_if_stopped(stop);
    if (count == std::ssize(packets)) return nullptr;
    PacketPtr packet(allocated(av_packet_clone(packets[count].get())));
    packet->pts = packet->dts = count++;
    failures.push_back(decoder.failures());
    if (count == std::ssize(packets) && added > 0) {
      if (av_grow_packet(packet.get(), added) < 0) throw std::bad_alloc();
      std::fill_n(packet->data + packet->size - added, added, 0xA5);
    }
    return packet;
  };
  std::vector<std::optional<std::size_t>> found(std::min<std::size_t>(packets.size(), 3));
  while (const FramePtr frame = decoder.next(next_packet)) {
    const std::int64_t from_end = std::ssize(packets) - 1 - std::max<std::int64_t>(frame->pts, -3);
    if (from_end >= 0 && from_end < std::ssize(found) && !is_damaged(*frame))
      found[from_end] = fingerprint(*frame);
  }
  const int before =
      failures.empty() ? 0 : failures[failures.size() - std::min(failures.size(), found.size())];
  return {decoder.failures() > before && !failures.empty() && failures.back() == before, std::move(found)};
}

}  // namespace

void StreamEnd::add(PacketPtr packet) {
  bytes_ += packet->size;
  packets_.push_back(std::move(packet));
  std::ptrdiff_t needless = std::ssize(packets_) - 1 - most_leading_packets;
  if (needless > 0 && (packets_[needless]->flags & AV_PKT_FLAG_KEY) == 0) needless = 0;
  for (; needless > 0 || bytes_ > max_stream_end_bytes; --needless) {
    bytes_ -= packets_.front()->size;
    packets_.pop_front();
  }
}

bool StreamEnd::is_cut(const AVCodecParameters& codec, const std::stop_token& stop) const {
  if (packets_.size() < 2) return false;
  const auto [only_last_fails, frames] = last_frames(codec, packets_, 0, stop);
  // A failure may also lose an earlier frame that was waiting to be shown.
  if (only_last_fails) return true;
  // Some sound streams have packets without a frame, such as second fields.
  if (std::find(frames.begin() + 1, frames.end(), std::nullopt) != frames.end()) return false;
  // HEVC's decoder reads past the end of a packet in silence, so other bytes there give another picture.
  constexpr int other_bytes = 64;
  return !frames.front() || (codec.codec_id == AV_CODEC_ID_HEVC &&
                             last_frames(codec, packets_, other_bytes, stop).fingerprints != frames);
}

}  // namespace ks::io
