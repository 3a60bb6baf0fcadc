#include "io/source/thumbnail.h"

#include <algorithm>

#include "core/base/error.h"
#include "io/video/ffmpeg_functions.h"

namespace ks::io {

Buffer thumbnail_of(const Buffer& picture, int side) {
  const Shape& shape = picture.shape();
  const int longer = std::max(shape.width, shape.height);
  if (longer <= side) return picture;
  const auto reduced = [&](int length) {
    return std::max(static_cast<int>(1.0 * length * side / longer), 1);
  };
  Buffer thumbnail({reduced(shape.width), reduced(shape.height), shape.channels});
  const AVPixelFormat format = shape.channels == 1 ? AV_PIX_FMT_GRAY8 : AV_PIX_FMT_RGB24;
  const std::unique_ptr<SwsContext, void (*)(SwsContext*)> scaler(
      sws_getContext(shape.width, shape.height, format, thumbnail.shape().width, thumbnail.shape().height,
                     format, SWS_AREA, nullptr, nullptr, nullptr),
      sws_freeContext);
  if (!scaler) throw Error("a picture of this shape has no thumbnail");
  const std::array<const std::uint8_t*, 4> from{&picture.pixels()(0, 0)};
  const std::array<std::uint8_t*, 4> to{&thumbnail.mutable_pixels()(0, 0)};
  const std::array<int, 4> from_pitch{static_cast<int>(picture.pitch())};
  const std::array<int, 4> to_pitch{static_cast<int>(thumbnail.pitch())};
  sws_scale(scaler.get(), from.data(), from_pitch.data(), 0, shape.height, to.data(), to_pitch.data());
  return thumbnail;
}

}  // namespace ks::io
