#include "io/file/input_file.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace ks::io {

InputFile::InputFile(const std::filesystem::path& path) {
  using std::filesystem::file_type;
  std::error_code problem;
  const file_type type = std::filesystem::status(path, problem).type();
  if (type == file_type::not_found) throw Error("there is no such file; check the path");
  if (problem) throw Error("cannot be opened: " + problem.message());
  if (type == file_type::directory) throw Error("this is a folder; name a file in it");
  if (type != file_type::regular) throw Error("this is a pipe or a device; save its content to a file first");

  stream_.reset(std::fopen(path.c_str(), "rbe"));
  if (!stream_) throw Error("cannot be opened: " + last_system_error());
  size_ = static_cast<std::int64_t>(std::filesystem::file_size(path, problem));
  if (problem) throw Error("cannot be opened: " + problem.message());
  if (size_ == 0) throw Error("the file is empty; save or copy it again");
}

std::string InputFile::bytes(std::int64_t offset, std::size_t count) const {
  if (offset < 0 || offset >= size_) return {};
  std::string content(std::min(count, static_cast<std::size_t>(size_ - offset)), '\0');
  for (std::int64_t done = 0; done < std::ssize(content);) {
    const ssize_t got = pread(fileno(stream()), &content[done], content.size() - done, offset + done);
    if (got == 0) throw Error("it became shorter while it was read; open it again");
    if (got < 0) throw Error("cannot be read: " + last_system_error());
    done += got;
  }
  return content;
}

std::uint32_t number_at(std::string_view bytes, std::size_t offset, std::size_t count, bool big_endian) {
  if (offset + count > bytes.size()) return 0;
  return static_cast<std::uint32_t>(unsigned_in(bytes.substr(offset, count), big_endian));
}

std::string last_system_error() {
  return std::generic_category().message(errno);
}

}  // namespace ks::io
