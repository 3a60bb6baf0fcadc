#include "io/pictures/packed_pixels.h"

namespace ks::io {
namespace {

Buffer as_grey_if_it_is(const Buffer& picture) {
  const Pixels rgb = picture.pixels();
  if (rgb.channels == 1) return picture;
  Buffer grey({rgb.width, rgb.height});
  const MutablePixels levels = grey.mutable_pixels();
  for (int y = 0; y < rgb.height; ++y) {
    for (int x = 0; x < rgb.width; ++x) {
      if (rgb(x, y, 0) != rgb(x, y, 1) || rgb(x, y, 0) != rgb(x, y, 2)) return picture;
      levels(x, y) = rgb(x, y);
    }
  }
  return grey;
}

}  // namespace

Pictures from_palette(SourceInfo info, Decoded decoded) {
  decoded.picture = as_grey_if_it_is(decoded.picture);
  info.channels = decoded.picture.shape().channels;
  return one_picture(info, std::move(decoded));
}

}  // namespace ks::io
