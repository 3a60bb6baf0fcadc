#include "io/image_reader.h"

#include <fmt/core.h>
#include <libexif/exif-data.h>
#include <stb_image.h>

#include <algorithm>
#include <array>
#include <span>

#include "io/orientation.h"

namespace ks::io {
namespace {

// Enough for a JPEG's EXIF segment and those that may come before it.
constexpr std::size_t head_bytes = std::size_t{256} << 10;

struct FreeImage {
  void operator()(void* values) const { stbi_image_free(values); }
};

[[noreturn]] void refuse_broken(std::string_view format) {
  const char* reason = stbi_failure_reason();
  throw Error(fmt::format("the {} is damaged, cut short or of an unusual kind ({}); save or copy it again",
                          format, reason != nullptr && *reason != '\0' ? reason : "no reason given"));
}

std::uint32_t number_at(std::string_view head, std::size_t offset, std::size_t bytes, bool big_endian) {
  std::uint32_t number = 0;
  for (std::size_t i = 0; i < bytes && offset + bytes <= head.size(); ++i) {
    number = number << 8 | static_cast<std::uint8_t>(head[offset + (big_endian ? i : bytes - 1 - i)]);
  }
  return number;
}

bool has_palette(std::string_view head, std::string_view format) {
  if (format == "PNG") return number_at(head, 25, 1, true) == 3;
  if (format == "BMP") return number_at(head, 28, 2, false) <= 8;
  return format == "GIF";
}

// stb_image would call an oversized PNG corrupt.
void check_png_size(std::string_view head) {
  const auto side = [&](int offset) {
    return static_cast<int>(std::min(number_at(head, offset, 4, true), 0x7FFFFFFFU));
  };
  if (head.size() >= 24) check_size({side(16), side(20)});
}

// stb_image takes the bytes past the end of a file for zeros, so this notes whether it asked for any.
struct Reading {
  std::FILE* stream;
  bool ran_out = false;

  static int read(void* self, char* bytes, int count) {
    auto& reading = *static_cast<Reading*>(self);
    const std::size_t got = std::fread(bytes, 1, count, reading.stream);
    reading.ran_out |= got == 0 && count > 0;
    return static_cast<int>(got);
  }

  static void skip(void* self, int count) {
    auto& reading = *static_cast<Reading*>(self);
    reading.ran_out |= std::fseek(reading.stream, count, SEEK_CUR) != 0;
  }

  static int at_end(void* self) { return std::feof(static_cast<Reading*>(self)->stream); }
};

Orientation orientation_of(std::string_view head) {
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif(
      exif_data_new_from_data(reinterpret_cast<const unsigned char*>(head.data()), head.size()),
      exif_data_unref);
  const ExifEntry* entry =
      exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return {};
  const int tag = exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
  return {.transposed = tag >= 5 && tag <= 8,
          .from_right = tag == 2 || tag == 3 || tag == 7 || tag == 8,
          .from_bottom = tag == 3 || tag == 4 || tag == 6 || tag == 7};
}

Buffer windowed(const Shape& shape, std::span<const std::uint16_t> values) {
  const auto [least, greatest] = std::ranges::minmax(values);
  const int range = greatest - least;
  Buffer picture(shape);
  const MutablePixels pixels = picture.mutable_pixels();
  auto value = values.begin();
  for (int y = 0; y < pixels.height; ++y) {
    for (std::uint8_t& pixel : std::span(pixels.row(y), pixels.row_values())) {
      pixel =
          static_cast<std::uint8_t>(range == 0 ? least >> 8 : ((*value++ - least) * 255 + range / 2) / range);
    }
  }
  return picture;
}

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

std::string_view image_format(std::string_view head) {
  if (head.starts_with("\x89PNG")) return "PNG";
  if (head.starts_with("\xFF\xD8\xFF")) return "JPEG";
  if (head.starts_with("GIF8")) return "GIF";
  return head.starts_with("BM") ? "BMP" : "";
}

Buffer read_image(const InputFile& file) {
  const std::string head = file.head(head_bytes);
  const std::string_view format = image_format(head);
  if (format == "PNG") check_png_size(head);

  Shape shape;
  int stored_channels = 0;
  if (stbi_info_from_file(file.stream(), &shape.width, &shape.height, &stored_channels) == 0)
    refuse_broken(format);
  shape.height = std::abs(shape.height);  // negative for a BMP that is stored top down
  check_size(shape.size());
  shape.channels = stored_channels <= 2 ? 1 : 3;

  if (stbi_is_16_bit_from_file(file.stream()) != 0) {
    const std::unique_ptr<std::uint16_t, FreeImage> values(
        stbi_load_from_file_16(file.stream(), &shape.width, &shape.height, &stored_channels, shape.channels));
    if (!values) refuse_broken(format);
    return windowed(shape, {values.get(), shape.bytes()});
  }
  Reading reading{file.stream()};
  const stbi_io_callbacks callbacks{Reading::read, Reading::skip, Reading::at_end};
  const std::unique_ptr<std::uint8_t, FreeImage> values(stbi_load_from_callbacks(
      &callbacks, &reading, &shape.width, &shape.height, &stored_channels, shape.channels));
  if (!values) refuse_broken(format);
  if (reading.ran_out) throw Error(fmt::format("the {} is cut short; save or copy it again", format));
  const Buffer picture = copy_of(shape, values.get(), static_cast<std::ptrdiff_t>(shape.row_bytes()));
  if (format == "JPEG") return upright(picture, orientation_of(head));
  return has_palette(head, format) ? as_grey_if_it_is(picture) : picture;
}

}  // namespace ks::io
