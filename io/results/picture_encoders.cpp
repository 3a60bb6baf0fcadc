#include "io/results/picture_encoders.h"

#include <libdeflate.h>
#include <turbojpeg.h>

#include <algorithm>
#include <memory>

#include "core/base/error.h"

namespace ks::io {
namespace {

std::string big_endian(std::size_t number) {
  return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
          static_cast<char>(number)};
}

void append_chunk(std::string& png, std::string_view name, std::string_view content) {
  png.append(big_endian(content.size())).append(name).append(content);
  png += big_endian(
      libdeflate_crc32(libdeflate_crc32(0, name.data(), name.size()), content.data(), content.size()));
}

// Each byte less the one above it, which is PNG's filter 2. Choosing a filter for each row takes longer than
// the compression does.
void filter_rows(Pixels picture, std::uint8_t* filtered) {
  const int length = picture.row_values();
  for (int y = 0; y < picture.height; ++y, filtered += length) {
    const std::uint8_t* row = picture.row(y);
    *filtered++ = y == 0 ? 0 : 2;
    y == 0 ? std::copy_n(row, length, filtered)
           : std::transform(row, row + length, row - picture.pitch, filtered, std::minus<std::uint8_t>());
  }
}

}  // namespace

// libdeflate compresses several times as fast as the zlib that PNG libraries use, so the chunks are written
// here.
std::string png_of(const Buffer& picture) {
  constexpr int level = 1;
  const Shape& shape = picture.shape();
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  const std::size_t length = shape.bytes() + shape.height;
  const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), length);
  using Block = std::unique_ptr<std::byte, decltype(&free_host)>;
  const Block filtered(allocate_host(length), free_host);
  const Block packed(allocate_host(room), free_host);
  filter_rows(picture.pixels(), reinterpret_cast<std::uint8_t*>(filtered.get()));
  const std::size_t bytes =
      libdeflate_zlib_compress(compressor.get(), filtered.get(), length, packed.get(), room);

  std::string png = "\x89PNG\r\n\x1A\n";
  png.reserve(bytes + 64);
  append_chunk(png, "IHDR",
               big_endian(shape.width) + big_endian(shape.height) +
                   std::string{8, shape.channels == 1 ? '\0' : '\2', 0, 0, 0});
  append_chunk(png, "IDAT", {reinterpret_cast<const char*>(packed.get()), bytes});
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
