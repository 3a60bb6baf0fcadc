#include "io/video/frame_reader.h"

#include <fmt/core.h>

#include <utility>

namespace ks::io {
namespace {

std::size_t bytes_in(const AVFrame& frame) {
  std::size_t bytes = 0;
  for (const AVBufferRef* plane : frame.buf) bytes += plane != nullptr ? plane->size : 0;
  return bytes;
}

}  // namespace

const AVFrame& FrameReader::read(int frame, const std::stop_token& stop) {
  if (frame < 0 || frame >= std::ssize(index_->packet_of_frame))
    throw Error(fmt::format("there is no frame {}", frame));
  const bool backwards = std::exchange(last_read_, frame) == frame + 1;
  if (!cache_.contains(frame)) {
    if (FramePtr spilled = spill_.find(frame)) {
      const std::size_t bytes = bytes_in(*spilled);
      cache_.keep(frame, std::move(spilled), bytes, frame);
    } else {
      decode(frame, backwards, stop);
    }
  }
  return *cache_.at(frame);
}

// The packet from which decoding must start to reach that frame.
int FrameReader::entry_for(int frame) const {
  // A frame that is shown before the key frame that precedes it needs the group before as well.
  for (int packet = index_->can_seek ? index_->packet_of_frame[frame] : 0; packet > 0; --packet) {
    const FrameIndex::Packet& candidate = index_->packets[packet];
    if (candidate.key && candidate.frame >= 0 && candidate.frame <= frame && !false_entries_.contains(packet))
      return packet;
  }
  return 0;
}

void FrameReader::decode(int frame, bool backwards, const std::stop_token& stop) {
  const int entry = entry_for(frame);
  if (!decoder_ || frame <= last_decoded_ || entry > next_packet_) go_to(entry);
  spill_.clear();
  // Without an index, every packet of an AVI passes for a key frame. A long run of false ones gives way to
  // the start, which costs no more than trying them all.
  constexpr int most_tries = 300;
  for (int tries = 1; !decode_up_to(frame, backwards, stop); ++tries) {
    if (entry_ == 0) throw Error(fmt::format("frame {} is damaged; save or copy the clip again", frame));
    false_entries_.insert(entry_);
    go_to(tries < most_tries ? entry_for(frame) : 0);
  }
}

// Returns false if the wanted frame does not come, or if the entry turns out to be a false one.
bool FrameReader::decode_up_to(int wanted, bool backwards, const std::stop_token& stop) {
  const auto packets = [&] {
    throw_if_stopped(stop);
    return next_packet();
  };
  const int first = entry_ > 0 ? index_->packets[entry_].frame : 0;
  while (FramePtr picture = decoder_->next(packets)) {
    const bool known = picture->pts >= 0 && picture->pts < std::ssize(index_->packets);
    int frame = last_decoded_ + 1;
    if (index_->can_seek) frame = known ? index_->packets[picture->pts].frame : -1;
    // A frame that is shown before the entry was decoded without the frames that it refers to.
    if (frame < first) continue;
    if (entry_ > 0 && !is_as_from_the_start(frame, *picture)) break;
    last_decoded_ = frame;
    const std::size_t bytes = bytes_in(*picture);
    // Half of the cache holds the frames after the playhead.
    const bool group_fits = (wanted - first + 1) * bytes <= NearbyFrames<FramePtr>::max_bytes / 2;
    if (backwards && frame < wanted && !group_fits) spill_.keep(frame, *picture, wanted);
    cache_.keep(frame, std::move(picture), bytes, wanted);
    if (frame >= wanted) return frame == wanted;
  }
  last_decoded_ = static_cast<int>(index_->packet_of_frame.size());
  return false;
}

// Whether a picture that was decoded after a seek can be trusted.
bool FrameReader::is_as_from_the_start(int frame, const AVFrame& picture) const {
  if (!index_->fingerprints.empty()) return fingerprint(picture) == index_->fingerprints[frame];
  return last_decoded_ >= 0 || (picture.pts == entry_ && is_whole_key_frame(picture));
}

PacketPtr FrameReader::next_packet() {
  if (next_packet_ >= std::ssize(index_->packets)) return nullptr;
  PacketPtr packet = waiting_ ? std::move(waiting_) : demuxer_->next();
  if (packet) packet->pts = packet->dts = next_packet_++;
  return packet;
}

void FrameReader::go_to(int entry) {
  if (entry > 0 && decoder_ && seek_to(entry)) {
    decoder_->reset();
  } else {
    // The slow way, which works in any container. A palette or a header may come with the first packet
    // only.
    decoder_.reset();
    demuxer_ = std::make_unique<Demuxer>(file_);
    decoder_ = std::make_unique<Decoder>(*demuxer_->stream().codecpar);
    waiting_ = nullptr;
    next_packet_ = 0;
    if (entry > 0) {
      decoder_->next([this] { return next_packet_ == 0 ? next_packet() : nullptr; });
      decoder_->reset();
      for (; next_packet_ < entry; ++next_packet_) demuxer_->next();
    }
  }
  entry_ = next_packet_ = entry;
  last_decoded_ = -1;
}

// Seeks to the packet `entry`. Returns whether the demuxer gave exactly that packet, which `waiting_` then
// holds.
bool FrameReader::seek_to(int entry) {
  const FrameIndex::Packet& wanted = index_->packets[entry];
  const std::int64_t timestamp = wanted.pts != AV_NOPTS_VALUE ? wanted.pts : wanted.dts;
  if (wanted.position < 0 || timestamp == AV_NOPTS_VALUE) return false;
  for (const std::int64_t attempt : {timestamp, wanted.dts}) {
    if (attempt == AV_NOPTS_VALUE || !demuxer_->seek(attempt)) continue;
    waiting_ = demuxer_->next();
    while (waiting_ && waiting_->pos < wanted.position) waiting_ = demuxer_->next();
    if (waiting_ && waiting_->pos == wanted.position && waiting_->size == wanted.size) return true;
  }
  return false;
}

}  // namespace ks::io
