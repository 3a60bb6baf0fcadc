#include "platform/files.h"

#include <unistd.h>

#include "platform/posix/errors.h"

namespace ks::platform {

Stream open_for_reading(const std::filesystem::path& path) {
  Stream stream(std::fopen(path.c_str(), "rbe"));
  if (!stream) throw_errno();
  return stream;
}

std::size_t read_at(std::FILE* stream, std::int64_t offset, std::span<char> bytes) {
  std::size_t done = 0;
  while (done < bytes.size()) {
    const ssize_t got =
        pread(fileno(stream), &bytes[done], bytes.size() - done, offset + static_cast<off_t>(done));
    if (got < 0) throw_errno();
    if (got == 0) break;
    done += got;
  }
  return done;
}

void seek(std::FILE* stream, std::int64_t offset) {
  if (fseeko(stream, offset, SEEK_SET) != 0) throw_errno();
}

std::filesystem::path standard_input_path() {
  return "/dev/stdin";
}

}  // namespace ks::platform
