#include "io/file/gzip.h"

#include <zlib.h>

#include <algorithm>

namespace ks::io {

std::string inflate_gzip(const InputFile& file, std::size_t count, const std::stop_token& stop) {
  constexpr std::size_t step = 1 << 16;
  constexpr int with_gzip_header = 16 + MAX_WBITS;
  z_stream stream{};
  if (inflateInit2(&stream, with_gzip_header) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> ending(&stream, inflateEnd);
  std::string content;
  std::string packed;
  std::string piece(step, '\0');
  std::int64_t offset = 0;
  for (int status = Z_OK; status == Z_OK && content.size() < count;) {
    throw_if_stopped(stop);
    if (stream.avail_in == 0) {
      packed = file.bytes(offset, step);
      offset += std::ssize(packed);
      stream.next_in = reinterpret_cast<Bytef*>(packed.data());
      stream.avail_in = packed.size();
    }
    // The content grows as it arrives, so that a file which only claims to be large costs no memory.
    const std::size_t room = std::min(count - content.size(), piece.size());
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = room;
    status = inflate(&stream, Z_NO_FLUSH);
    content.append(piece, 0, room - stream.avail_out);
    if (status == Z_STREAM_END) status = inflateReset(&stream);  // another member may follow
  }
  return content;
}

}  // namespace ks::io
