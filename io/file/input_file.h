#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "core/base/bytes.h"
#include "core/base/error.h"
#include "platform/files.h"

namespace ks::io {

// A regular file that is not empty, open for reading. Its errors do not name it: see naming_file.
class InputFile {
 public:
  explicit InputFile(const std::filesystem::path& path);
  // A file that another holds in pieces, as DICOM holds a video. It has no stream.
  InputFile(std::shared_ptr<const InputFile> whole, std::vector<ByteRange> pieces);

  std::FILE* stream() const { return stream_.get(); }
  std::int64_t size() const { return size_; }
  // Up to `count` bytes from the start.
  std::string head(std::size_t count) const { return bytes(0, count); }
  // Up to `count` bytes from `offset`. Any thread may call it, and the stream's position does not change.
  std::string bytes(std::int64_t offset, std::size_t count) const;
  // For a library that reads through a callback, where nothing may be thrown. Returns how many bytes it has
  // read, or -1 if the system cannot read them.
  std::int64_t read_at(std::int64_t offset, std::span<char> bytes) const noexcept;

 private:
  std::size_t read(std::int64_t offset, std::span<char> bytes) const;

  platform::Stream stream_;
  std::shared_ptr<const InputFile> whole_;
  std::vector<ByteRange> pieces_;
  std::vector<std::int64_t> ends_;  // of the pieces, in this file
  std::int64_t size_ = 0;
};

// Puts the file's name before the message of any Error that `work` throws. An empty path adds nothing.
template <class Work>
auto naming_file(const std::filesystem::path& path, const Work& work) {
  try {
    return work();
  } catch (const UsageError&) {
    throw;
  } catch (const Error& error) {
    if (path.empty()) throw;
    throw Error(path.string() + ": " + error.what());
  }
}

// Opens a file for readers that keep it open. Errors name the file.
inline std::shared_ptr<const InputFile> open_shared(const std::filesystem::path& path) {
  return naming_file(path, [&] { return std::make_shared<const InputFile>(path); });
}

}  // namespace ks::io
