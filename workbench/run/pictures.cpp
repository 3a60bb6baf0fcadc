#include "workbench/run/pictures.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/image/pixel_formulas.h"

namespace ks::workbench {

std::string packed_picture(const Buffer& picture, const Shape& form) {
  const Pixels pixels = picture.pixels();
  const auto level = [&](int x, int y, int channel) -> std::uint8_t {
    if (channel == 3) return 255;
    if (form.channels == 1 && pixels.channels == 3)
      return grey_of(pixels(x, y, 0), pixels(x, y, 1), pixels(x, y, 2));
    return pixels(x, y, pixels.channels == 1 ? 0 : channel);
  };
  std::string bytes;
  bytes.reserve(form.bytes());
  for (int y = 0; y < form.height; ++y) {
    if (form == picture.shape()) {
      bytes.append(reinterpret_cast<const char*>(pixels.row(y)), form.row_bytes());
      continue;
    }
    for (int value = 0; value < form.width * form.channels; ++value) {
      const std::uint8_t whole = level(value / form.channels, y, value % form.channels);
      const float real = whole;
      bytes.append(form.type == ValueType::f32 ? reinterpret_cast<const char*>(&real)
                                               : reinterpret_cast<const char*>(&whole),
                   bytes_of(form.type));
    }
  }
  return bytes;
}

Buffer in_colour(const Buffer& picture) {
  const Shape form{picture.shape().width, picture.shape().height, 3};
  return picture.shape() == form ? picture
                                 : copy_of(form, packed_picture(picture, form).data(),
                                           static_cast<std::ptrdiff_t>(form.row_bytes()));
}

Shape shown_shape(const Shape& form) {
  return {form.width, form.height, std::min(form.channels, 3)};
}

void unpack_picture(std::span<const std::byte> bytes, const Shape& form, const Buffer& picture) {
  const MutablePixels pixels = picture.mutable_pixels();
  for (int y = 0; y < form.height; ++y) {
    const std::byte* row = &bytes[y * form.row_bytes()];
    if (form == picture.shape()) {
      std::memcpy(pixels.row(y), row, form.row_bytes());
      continue;
    }
    for (int x = 0; x < form.width; ++x) {
      for (int channel = 0; channel < pixels.channels; ++channel) {
        const std::byte* value =
            row + x * form.pixel_bytes() + std::size_t{1} * channel * bytes_of(form.type);
        auto level = static_cast<float>(std::to_integer<int>(*value));
        if (form.type == ValueType::f32) std::memcpy(&level, value, sizeof(level));
        pixels(x, y, channel) =
            static_cast<std::uint8_t>(level > 0 ? std::lround(std::min(level, 255.0F)) : 0);
      }
    }
  }
}

}  // namespace ks::workbench
