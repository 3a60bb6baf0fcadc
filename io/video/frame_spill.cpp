#include "io/video/frame_spill.h"

#include <algorithm>
#include <system_error>

namespace ks::io {
namespace {

// Rows as aligned as a decoder's own.
constexpr int spill_alignment = 64;

int spilled_bytes(const AVFrame& frame) {
  return av_image_get_buffer_size(static_cast<AVPixelFormat>(frame.format), frame.width, frame.height,
                                  spill_alignment);
}

// A frame with the same description, and no pixels.
FramePtr properties_of(const AVFrame& frame) {
  FramePtr copy(allocated(av_frame_alloc()));
  copy->format = frame.format;
  copy->width = frame.width;
  copy->height = frame.height;
  if (av_frame_copy_props(copy.get(), &frame) < 0) throw std::bad_alloc();
  return copy;
}

}  // namespace

// A frame like that one, with all of its planes in one buffer.
FramePtr FrameSpill::in_one_buffer(const AVFrame& like) {
  const int bytes = spilled_bytes(like) + spill_alignment;
  auto& pool = pools_[bytes];
  if (!pool) pool.reset(allocated(av_buffer_pool_init(bytes, nullptr)));
  FramePtr frame = properties_of(like);
  frame->buf[0] = allocated(av_buffer_pool_get(pool.get()));
  av_image_fill_arrays(&frame->data[0], &frame->linesize[0], frame->buf[0]->data,
                       static_cast<AVPixelFormat>(like.format), like.width, like.height, spill_alignment);
  return frame;
}

void FrameSpill::keep(int number, const AVFrame& frame, int playhead) {
  const std::int64_t bytes = spilled_bytes(frame);
  try {
    if (room_ < 0) {
      room_ = static_cast<std::int64_t>(std::min(max_bytes, platform::scratch_room() / 2));
      file_ = platform::open_scratch_file();
    }
    if (file_) platform::seek(file_.get(), used_);
  } catch (const std::system_error&) {
    room_ = 0;
  }
  if (bytes <= 0 || used_ + (playhead - number) * bytes > room_) return;
  const FramePtr packed = in_one_buffer(frame);
  if (av_frame_copy(packed.get(), &frame) < 0 || std::fwrite(packed->data[0], bytes, 1, file_.get()) != 1 ||
      std::fflush(file_.get()) != 0) {
    room_ = 0;
    return;
  }
  frames_[number] = {properties_of(frame), used_};
  used_ += bytes;
}

FramePtr FrameSpill::find(int number) {
  const auto kept = frames_.find(number);
  if (kept == frames_.end()) return nullptr;
  FramePtr frame = in_one_buffer(*kept->second.properties);
  const std::span bytes(reinterpret_cast<char*>(frame->data[0]), spilled_bytes(*frame));
  if (platform::read_at(file_.get(), kept->second.offset, bytes) != bytes.size()) return nullptr;
  return frame;
}

}  // namespace ks::io
