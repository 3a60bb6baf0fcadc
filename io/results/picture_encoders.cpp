#include "io/results/picture_encoders.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <turbojpeg.h>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <vector>

#include "core/base/error.h"

namespace ks::io {
namespace {

std::string big_endian(std::size_t number) {
  return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
          static_cast<char>(number)};
}

void append_chunk(std::string& png, std::string_view name, std::string_view content) {
  png.append(big_endian(content.size())).append(name).append(content);
  const std::size_t checked = name.size() + content.size();
  png += big_endian(
      crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(&png[png.size() - checked]), checked));
}

// Each byte less the one above it, which is PNG's filter 2. Choosing a filter for each row takes longer than
// the compression does.
void filter_rows(Pixels picture, int top, int bottom, std::uint8_t* filtered) {
  const int length = picture.row_values();
  for (int y = top; y < bottom; ++y, filtered += length) {
    const std::uint8_t* row = picture.row(y);
    *filtered++ = y == 0 ? 0 : 2;
    y == 0 ? std::copy_n(row, length, filtered)
           : std::transform(row, row + length, row - picture.pitch, filtered, std::minus<std::uint8_t>());
  }
}

// Filters and compresses a band of rows at a time, which stays in the cache.
void append_pixels(std::string& png, Pixels picture) {
  constexpr int band_bytes = 1 << 18;
  const int row_bytes = 1 + picture.row_values();
  const int band_rows = divide_up(band_bytes, row_bytes);
  std::vector<std::uint8_t> filtered(static_cast<std::size_t>(band_rows) * row_bytes);
  std::vector<std::uint8_t> packed(band_bytes);
  std::vector<std::uint8_t> tables(ISAL_DEF_LVL2_DEFAULT);
  const auto stream = std::make_unique<isal_zstream>();
  isal_deflate_init(stream.get());
  stream->gzip_flag = IGZIP_ZLIB;
  stream->level = 2;
  stream->level_buf = tables.data();
  stream->level_buf_size = tables.size();
  for (int top = 0; stream->internal_state.state != ZSTATE_END;) {
    if (stream->avail_in == 0 && top < picture.height) {
      const int bottom = std::min(top + band_rows, picture.height);
      filter_rows(picture, top, bottom, filtered.data());
      stream->next_in = filtered.data();
      stream->avail_in = (bottom - top) * row_bytes;
      stream->end_of_stream = bottom == picture.height ? 1 : 0;
      top = bottom;
    }
    stream->next_out = packed.data();
    stream->avail_out = packed.size();
    if (isal_deflate(stream.get()) != COMP_OK)
      throw std::logic_error("the PNG's compressor is set up wrongly");
    if (const std::size_t bytes = packed.size() - stream->avail_out; bytes > 0)
      append_chunk(png, "IDAT", {reinterpret_cast<const char*>(packed.data()), bytes});
  }
}

}  // namespace

// ISA-L compresses several times as fast as the zlib that PNG libraries use, so the chunks are written here.
std::string png_of(const Buffer& picture) {
  const Shape& shape = picture.shape();
  std::string png = "\x89PNG\r\n\x1A\n";
  png.reserve(shape.bytes());
  append_chunk(png, "IHDR",
               big_endian(shape.width) + big_endian(shape.height) +
                   std::string{8, shape.channels == 1 ? '\0' : '\2', 0, 0, 0});
  append_pixels(png, picture.pixels());
  append_chunk(png, "IEND", "");
  return png;
}

std::string jpeg_of(const Buffer& picture) {
  constexpr int quality = 95;
  const Pixels pixels = picture.pixels();
  const bool is_grey = pixels.channels == 1;
  const std::unique_ptr<void, decltype(&tjDestroy)> compressor(tjInitCompress(), tjDestroy);
  if (!compressor) throw std::bad_alloc();
  unsigned char* bytes = nullptr;
  unsigned long count = 0;
  const int status = tjCompress2(compressor.get(), pixels.data, pixels.width, static_cast<int>(pixels.pitch),
                                 pixels.height, is_grey ? TJPF_GRAY : TJPF_RGB, &bytes, &count,
                                 is_grey ? TJSAMP_GRAY : TJSAMP_420, quality, TJFLAG_ACCURATEDCT);
  const std::unique_ptr<unsigned char, decltype(&tjFree)> owner(bytes, tjFree);
  if (status != 0)
    throw Error(std::string("the picture cannot be encoded: ") + tjGetErrorStr2(compressor.get()));
  return {reinterpret_cast<const char*>(bytes), count};
}

}  // namespace ks::io
