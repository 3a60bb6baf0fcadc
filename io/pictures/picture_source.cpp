#include "io/pictures/picture_source.h"

#include <fmt/core.h>

#include <mutex>

#include "core/base/error.h"
#include "io/source/levels.h"
#include "io/source/nearby_frames.h"
#include "platform/locks.h"

namespace ks::io {
namespace {

Buffer in_three_channels(const Buffer& grey) {
  Shape shape = grey.shape();
  const std::size_t step = shape.pixel_bytes();
  shape.channels = 3;
  Buffer rgb(shape);
  for (int y = 0; y < shape.height; ++y) {
    std::byte* to = rgb.row(y);
    for (int value = 0; value < 3 * shape.width; ++value)
      to = std::copy_n(grey.row(y) + value / 3 * step, step, to);
  }
  return rgb;
}

// What all readers of one file share.
struct Shared {
  Pictures pictures;
  std::timed_mutex mutex;
  NearbyFrames<Buffer> cache;
};

class PictureSource final : public FrameSource {
 public:
  explicit PictureSource(std::shared_ptr<Shared> shared) : shared_(std::move(shared)) {}

  const SourceInfo& info() const override { return shared_->pictures.info; }

  Buffer read(int frame, Colour colour, BufferPool& pool) override {
    if (info().deep) return windowed(decoded(frame), info(), pool);
    if (colour == Colour::as_stored || !shared_->pictures.decode_grey) return decoded(frame);
    const std::unique_lock lock = locked();
    return shared_->pictures.decode_grey(frame, stop_).picture;
  }

  Buffer read_original(int frame) override { return info().deep ? decoded(frame) : Buffer(); }
  void stop_on(const std::stop_token& stop) override { stop_ = stop; }

  std::unique_ptr<FrameSource> clone() const override { return std::make_unique<PictureSource>(shared_); }

  // Decodes a frame, unless it is cached. A warning that only decoding brings is added to `warnings`.
  Buffer decoded(int frame, std::vector<std::string>* warnings = nullptr) {
    if (frame < 0 || frame >= info().frames) throw Error(fmt::format("there is no frame {}", frame));
    const std::unique_lock lock = locked();
    if (!shared_->cache.contains(frame)) {
      auto [picture, warning, damaged] = shared_->pictures.decode(frame, stop_);
      if (warnings != nullptr && !warning.empty()) warnings->push_back(warning);
      if (picture.shape().channels < info().channels) picture = in_three_channels(picture);
      shared_->cache.keep(frame, picture, Buffer::storage_for(picture.shape()), frame);
    }
    return shared_->cache.at(frame);
  }

 private:
  std::unique_lock<std::timed_mutex> locked() {
    std::unique_lock lock = platform::lock_unless_stopped(shared_->mutex, stop_);
    if (!lock) throw Cancelled();
    return lock;
  }

  std::shared_ptr<Shared> shared_;
  std::stop_token stop_;
};

}  // namespace

std::unique_ptr<FrameSource> picture_source(Pictures pictures, const std::stop_token& stop) {
  const auto shared = std::make_shared<Shared>();
  shared->pictures = std::move(pictures);
  SourceInfo& info = shared->pictures.info;
  info.uncropped_size = info.size;
  auto source = std::make_unique<PictureSource>(shared);
  source->stop_on(stop);
  source->decoded(0, &info.warnings);
  if (info.deep) set_range(info, range_of(*source, 1, stop), 1);
  source->stop_on({});
  return source;
}

}  // namespace ks::io
