#include "io/video/frame_index.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "io/video/decoder.h"
#include "io/video/demuxer.h"
#include "io/video/size_watch.h"
#include "io/video/stream_end.h"

namespace ks::io {
namespace {

struct Listing {
  bool cut_short = false;       // the last packet is incomplete, and left out
  bool needs_decoding = false;  // the size or the palette changes on the way
};

Listing list_packets(Demuxer& demuxer, FrameIndex& index, const std::stop_token& stop) {
  Listing listing;
  SizeWatch sizes(*demuxer.stream().codecpar);
  const bool gives_lengths = demuxer.gives_packet_lengths();
  StreamEnd end;
  while (PacketPtr packet = demuxer.next()) {
    throw_if_stopped(stop);
    sizes.look_at(*packet);
    listing.needs_decoding |= !index.packets.empty() &&
                              av_packet_get_side_data(packet.get(), AV_PKT_DATA_PALETTE, nullptr) != nullptr;
    index.packets.push_back({packet->pos, packet->pts, packet->dts, packet->size,
                             (packet->flags & AV_PKT_FLAG_KEY) != 0,
                             (packet->flags & AV_PKT_FLAG_DISCARD) != 0});
    listing.cut_short = (packet->flags & AV_PKT_FLAG_CORRUPT) != 0;
    if (!gives_lengths) end.add(std::move(packet));
  }
  listing.cut_short = listing.cut_short || end.is_cut(*demuxer.stream().codecpar, stop);
  if (listing.cut_short) index.packets.pop_back();
  listing.needs_decoding |= sizes.saw_a_change();
  return listing;
}

// Whether every packet is one picture. MPEG-4 part 2, for one, has packets that stand for none.
bool has_a_frame_per_packet(const AVCodecParameters& codec) {
  const AVCodecDescriptor* descriptor = avcodec_descriptor_get(codec.codec_id);
  if (descriptor != nullptr && (descriptor->props & AV_CODEC_PROP_INTRA_ONLY) != 0) return true;
  const bool may_pack_fields =
      codec.field_order != AV_FIELD_UNKNOWN && codec.field_order != AV_FIELD_PROGRESSIVE;
  return !may_pack_fields && (codec.codec_id == AV_CODEC_ID_H264 || codec.codec_id == AV_CODEC_ID_HEVC ||
                              codec.codec_id == AV_CODEC_ID_VP9 || codec.codec_id == AV_CODEC_ID_AV1);
}

// Orders the frames without decoding, which is quick. Empty if the packets do not tell for certain.
std::vector<int> order_from_packets(const AVCodecParameters& codec,
                                    const std::vector<FrameIndex::Packet>& packets) {
  if (!has_a_frame_per_packet(codec) || packets.empty() || !packets.front().key) return {};
  std::vector<int> order(packets.size());
  std::iota(order.begin(), order.end(), 0);
  const auto pts = [&](int packet) { return packets[packet].pts; };
  if (codec.video_delay > 0) {
    // Timestamps that merely count the packets say nothing about a stream that reorders them.
    if (std::ranges::is_sorted(order, {}, pts)) return {};
    std::ranges::sort(order, {}, pts);
    const bool repeats = std::ranges::adjacent_find(order, {}, pts) != order.end();
    if (repeats || pts(order.front()) == AV_NOPTS_VALUE || order.front() != 0) return {};
  } else if (!std::ranges::is_sorted(order, {}, pts)) {
    return {};
  }
  std::erase_if(order, [&](int packet) { return packets[packet].hidden; });
  return order;
}

// Orders the frames by decoding them. Returns whether the picture's size changes, which ends the clip there.
bool order_by_decoding(const std::shared_ptr<const InputFile>& file, FrameIndex& index,
                       const std::stop_token& stop) {
  Demuxer demuxer(file);
  Decoder decoder(*demuxer.stream().codecpar);
  int count = 0;
  const auto next_packet = [&] {
    throw_if_stopped(stop);
    PacketPtr packet = count < std::ssize(index.packets) ? demuxer.next() : nullptr;
    if (packet) packet->pts = packet->dts = count++;
    return packet;
  };
  Size first;
  while (const FramePtr frame = decoder.next(next_packet)) {
    const Size size{frame->width, frame->height};
    if (index.packet_of_frame.empty()) first = size;
    if (size != first) {
      index.warnings.push_back(fmt::format("frame {} is {}x{} px, not {}x{}, so the clip ends before it",
                                           index.packet_of_frame.size(), size.width, size.height, first.width,
                                           first.height));
      return true;
    }
    const int packet = frame->pts >= 0 && frame->pts < count ? static_cast<int>(frame->pts) : -1;
    index.packet_of_frame.push_back(packet);
    index.fingerprints.push_back(fingerprint(*frame));
    if (packet >= 0 && !is_whole_key_frame(*frame)) index.packets[packet].key = false;
  }
  return false;
}

bool rises(const std::vector<double>& times) {
  return std::ranges::adjacent_find(times, std::greater_equal()) == times.end();
}

// When each frame is shown, in the stream's own unit. Empty if the packets do not tell.
std::vector<double> presentation_times(const FrameIndex& index) {
  std::vector<double> times;
  for (const int packet : index.packet_of_frame) {
    if (packet < 0 || index.packets[packet].pts == AV_NOPTS_VALUE) return {};
    times.push_back(static_cast<double>(index.packets[packet].pts));
  }
  return rises(times) ? times : std::vector<double>();
}

// AVI times only the decoding. A frame is shown when the packet that is `delay` later is decoded.
std::vector<double> delayed_decoding_times(const FrameIndex& index, int delay, double step) {
  if (index.packets.size() != index.packet_of_frame.size() || delay >= std::ssize(index.packets)) return {};
  std::vector<double> times;
  for (const FrameIndex::Packet& packet : std::span(index.packets).subspan(delay)) {
    if (packet.dts == AV_NOPTS_VALUE) return {};
    times.push_back(static_cast<double>(packet.dts));
  }
  while (times.size() < index.packets.size()) times.push_back(times.back() + step);
  return rises(times) ? times : std::vector<double>();
}

// A header's rate is only a guess if the frames' own times say otherwise.
void time_frames(const Demuxer& demuxer, FrameIndex& index) {
  const std::size_t frames = index.packet_of_frame.size();
  if (frames < 2) return;
  index.frames_per_second = demuxer.frames_per_second();
  const double unit = av_q2d(demuxer.stream().time_base);
  std::vector<double> seconds = presentation_times(index);
  if (seconds.empty() && demuxer.has_times() && index.frames_per_second > 0)
    seconds = delayed_decoding_times(index, demuxer.stream().codecpar->video_delay,
                                     1 / (index.frames_per_second * unit));
  if (seconds.empty()) return;
  for (double& time : seconds) time *= unit;
  const double start = seconds.front();
  bool steady = index.frames_per_second > 0;
  for (std::size_t frame = 0; frame < frames; ++frame) {
    seconds[frame] -= start;
    steady = steady && std::abs(seconds[frame] * index.frames_per_second - static_cast<double>(frame)) < 0.5;
  }
  if (steady) return;
  index.frames_per_second = static_cast<double>(frames - 1) / seconds.back();
  index.frame_seconds = std::move(seconds);
}

// The time to the end of the last frame. Without timestamps or a rate, the container's duration is trusted.
double seconds_held(const Demuxer& demuxer, const FrameIndex& index) {
  const std::int64_t last = std::ranges::max(index.packets, {}, &FrameIndex::Packet::pts).pts;
  if (last == AV_NOPTS_VALUE || demuxer.frames_per_second() == 0) return demuxer.duration();
  return static_cast<double>(last) * av_q2d(demuxer.stream().time_base) + 1 / demuxer.frames_per_second();
}

}  // namespace

FrameIndex index_frames(const std::shared_ptr<const InputFile>& file, const std::stop_token& stop) {
  FrameIndex index;
  Demuxer demuxer(file);
  const auto [cut_short, needs_decoding] = list_packets(demuxer, index, stop);
  if (!needs_decoding) index.packet_of_frame = order_from_packets(*demuxer.stream().codecpar, index.packets);
  const bool changes_size = index.packet_of_frame.empty() && order_by_decoding(file, index, stop);

  const int frames = static_cast<int>(index.packet_of_frame.size());
  if (frames == 0) throw Error("no frame of it can be decoded; save or copy it again");
  for (int frame = 0; frame < frames; ++frame) {
    const int packet = index.packet_of_frame[frame];
    if (packet < 0 || index.packets[packet].frame >= 0) {
      index.can_seek = false;
    } else {
      index.packets[packet].frame = frame;
    }
  }

  time_frames(demuxer, index);
  if (changes_size) return index;

  const std::int64_t promised =
      demuxer.stream().nb_frames - std::ranges::count(index.packets, true, &FrameIndex::Packet::hidden);
  if (cut_short) {
    index.warnings.push_back(fmt::format("the clip is cut short; it ends after {} frames", frames));
  } else if (promised > frames) {
    index.warnings.push_back(
        fmt::format("the header counts {} frames, but the clip holds {}", promised, frames));
  } else if (const double seconds = seconds_held(demuxer, index);
             demuxer.stream().nb_frames == 0 && seconds < 0.9 * demuxer.duration()) {
    index.warnings.push_back(fmt::format("the header says {:.1f} s, but the video ends after {:.1f} s",
                                         demuxer.duration(), seconds));
  }
  return index;
}

}  // namespace ks::io
