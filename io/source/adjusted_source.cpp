#include "io/source/adjusted_source.h"

#include <fmt/core.h>

#include <cmath>
#include <cstring>

#include "core/base/error.h"
#include "io/source/levels.h"

namespace ks::io {
namespace {

void check_crop(const Crop& crop, Size whole) {
  if (crop.x >= 0 && crop.y >= 0 && crop.size.width > 0 && crop.size.height > 0 &&
      crop.size.width <= whole.width - crop.x && crop.size.height <= whole.height - crop.y) {
    return;
  }
  throw Error(
      fmt::format("the crop {},{},{}x{} does not lie inside the {}x{} px picture; choose a smaller one",
                  crop.x, crop.y, crop.size.width, crop.size.height, whole.width, whole.height));
}

class AdjustedSource final : public FrameSource {
 public:
  AdjustedSource(std::unique_ptr<FrameSource> whole, const SourceOptions& options,
                 std::optional<Levels> range)
      : whole_(std::move(whole)), options_(options), range_(range), info_(whole_->info()) {
    if (range) set_range(info_, *range, info_.frames);
    if (options.crop) {
      check_crop(*options.crop, info_.size);
      info_.size = options.crop->size;
      info_.crop = *options.crop;
    }
    if (options.levels) {
      info_.window = *options.levels;
      info_.window_is_given = true;
      info_.tone_curve = nullptr;
      const double width = info_.window.high - info_.window.low;
      if (!std::isfinite(width) || width <= 0) throw Error("the low level must be less than the high one");
    }
  }

  std::unique_ptr<FrameSource> with(const SourceOptions& options) const {
    return std::make_unique<AdjustedSource>(whole_->clone(), options, range_);
  }

  const SourceInfo& info() const override { return info_; }

  Buffer read(int frame, Colour colour, BufferPool& pool) override {
    if (info_.deep) return windowed(read_original(frame), info_, pool);
    if (!options_.levels) return cropped(whole_->read(frame, colour, options_.crop ? own_pool_ : pool), pool);
    return windowed(cropped(whole_->read(frame, colour, own_pool_), own_pool_), info_, pool);
  }

  Buffer read_original(int frame) override {
    return info_.deep ? cropped(whole_->read_original(frame), own_pool_) : Buffer();
  }

  void stop_on(const std::stop_token& stop) override { whole_->stop_on(stop); }

  std::unique_ptr<FrameSource> clone() const override { return with(options_); }

 private:
  Buffer cropped(const Buffer& frame, BufferPool& pool) const {
    if (!options_.crop) return frame;
    const auto [x, y, size] = *options_.crop;
    const Shape shape{size.width, size.height, frame.shape().channels, frame.shape().type};
    Buffer part = pool.take(shape);
    for (int row = 0; row < size.height; ++row)
      std::memcpy(part.row(row), frame.row(y + row) + x * shape.pixel_bytes(), shape.row_bytes());
    return part;
  }

  std::unique_ptr<FrameSource> whole_;
  SourceOptions options_;
  std::optional<Levels> range_;  // of the whole clip, once that has been found
  SourceInfo info_;
  BufferPool own_pool_;
};

}  // namespace

std::unique_ptr<FrameSource> with_options(const FrameSource& source, const SourceOptions& options) {
  if (const auto* adjusted = dynamic_cast<const AdjustedSource*>(&source)) return adjusted->with(options);
  return std::make_unique<AdjustedSource>(source.clone(), options, std::nullopt);
}

std::unique_ptr<FrameSource> with_whole_range(const FrameSource& source, const std::stop_token& stop) {
  std::unique_ptr<FrameSource> reader = with_options(source, {});
  reader->stop_on(stop);
  const Levels range = range_of(*reader, reader->info().frames, stop);
  return std::make_unique<AdjustedSource>(reader->clone(), SourceOptions{}, range);
}

}  // namespace ks::io
