#include "io/input_file.h"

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

std::string InputFile::head(std::size_t count) const {
  std::string bytes(std::min(count, static_cast<std::size_t>(size_)), '\0');
  if (std::fseek(stream(), 0, SEEK_SET) != 0 ||
      std::fread(bytes.data(), 1, bytes.size(), stream()) != bytes.size() ||
      std::fseek(stream(), 0, SEEK_SET) != 0) {
    throw Error("cannot be read: " + last_system_error());
  }
  return bytes;
}

std::string last_system_error() {
  return std::generic_category().message(errno);
}

}  // namespace ks::io
