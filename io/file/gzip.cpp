#include "io/file/gzip.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>

namespace ks::io {

std::string inflate_gzip(const InputFile& file, std::size_t count, std::size_t checked,
                         const std::stop_token& stop) {
  constexpr std::size_t step = 1 << 16;
  constexpr int with_gzip_header = 16 + MAX_WBITS;
  z_stream stream{};
  if (inflateInit2(&stream, with_gzip_header) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> ending(&stream, inflateEnd);
  std::string content;
  std::string packed;
  std::string piece(step, '\0');
  std::int64_t offset = 0;
  std::size_t unpacked = 0;
  for (int status = Z_OK; status == Z_OK && unpacked < std::max(count, checked);) {
    throw_if_stopped(stop);
    if (stream.avail_in == 0) {
      packed = file.bytes(offset, step);
      offset += std::ssize(packed);
      stream.next_in = reinterpret_cast<Bytef*>(packed.data());
      stream.avail_in = packed.size();
    }
    // The content grows as it arrives, so that a file which only claims to be large costs no memory.
    const std::size_t room = std::min(std::max(count, checked) - unpacked, piece.size());
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = room;
    status = inflate(&stream, Z_NO_FLUSH);
    unpacked += room - stream.avail_out;
    content.append(piece, 0, std::min(unpacked, count) - content.size());
    // Padding after the last member gives nothing, and does no harm.
    if (status == Z_DATA_ERROR && checked > 0 && stream.total_out > 0)
      throw Error(fmt::format("its compressed data is damaged ({}); copy it again", stream.msg));
    if (status == Z_STREAM_END) status = inflateReset(&stream);  // another member may follow
  }
  return content;
}

}  // namespace ks::io
