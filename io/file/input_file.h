#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "core/base/error.h"
#include "io/file/stream.h"

namespace ks::io {

// A regular file that is not empty, open for reading. Its errors do not name it: see naming_file.
class InputFile {
 public:
  explicit InputFile(const std::filesystem::path& path);

  std::FILE* stream() const { return stream_.get(); }
  std::int64_t size() const { return size_; }
  // Up to `count` bytes from the start.
  std::string head(std::size_t count) const { return bytes(0, count); }
  // Up to `count` bytes from there. Any thread may call it, and the stream stays where it is.
  std::string bytes(std::int64_t offset, std::size_t count) const;

 private:
  Stream stream_;
  std::int64_t size_ = 0;
};

// Puts the file's name before the message of any Error that `work` throws.
template <class Work>
auto naming_file(const std::filesystem::path& path, const Work& work) {
  try {
    return work();
  } catch (const UsageError&) {
    throw;
  } catch (const Error& error) {
    throw Error(path.string() + ": " + error.what());
  }
}

// For readers that keep it open. Its errors name it.
inline std::shared_ptr<const InputFile> open_shared(const std::filesystem::path& path) {
  return naming_file(path, [&] { return std::make_shared<const InputFile>(path); });
}

// The number that up to eight bytes make.
inline std::uint64_t unsigned_in(std::string_view bytes, bool big_endian) {
  std::uint64_t number = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i)
    number = number << 8 | static_cast<std::uint8_t>(bytes[big_endian ? i : bytes.size() - 1 - i]);
  return number;
}

// The unsigned number in up to four bytes at that offset, or 0 if they are not all there.
std::uint32_t number_at(std::string_view bytes, std::size_t offset, std::size_t count, bool big_endian);

// The system's words for errno.
std::string last_system_error();

}  // namespace ks::io
