#include "io/file/input_file.h"

#include <algorithm>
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

  try {
    stream_ = platform::open_for_reading(path);
  } catch (const std::system_error& error) {
    throw Error("cannot be opened: " + error.code().message());
  }
  size_ = static_cast<std::int64_t>(std::filesystem::file_size(path, problem));
  if (problem) throw Error("cannot be opened: " + problem.message());
  if (size_ == 0) throw Error("the file is empty; save or copy it again");
}

InputFile::InputFile(std::shared_ptr<const InputFile> whole, std::vector<ByteRange> pieces)
    : whole_(std::move(whole)), pieces_(std::move(pieces)) {
  for (const ByteRange& piece : pieces_) ends_.push_back(size_ += piece.bytes);
}

std::size_t InputFile::read(std::int64_t offset, std::span<char> bytes) const {
  if (!whole_) return platform::read_at(stream(), offset, bytes);
  std::size_t done = 0;
  for (auto end = std::ranges::upper_bound(ends_, offset); end != ends_.end() && done < bytes.size(); ++end) {
    const ByteRange& piece = pieces_[end - ends_.begin()];
    const std::int64_t left = *end - offset - static_cast<std::int64_t>(done);
    const std::size_t count = std::min<std::size_t>(left, bytes.size() - done);
    const std::size_t got =
        platform::read_at(whole_->stream(), piece.offset + piece.bytes - left, bytes.subspan(done, count));
    done += got;
    if (got < count) break;
  }
  return done;
}

std::string InputFile::bytes(std::int64_t offset, std::size_t count) const {
  if (offset < 0 || offset >= size_) return {};
  std::string content(std::min(count, static_cast<std::size_t>(size_ - offset)), '\0');
  try {
    if (read(offset, content) == content.size()) return content;
  } catch (const std::system_error& error) {
    throw Error("cannot be read: " + error.code().message());
  }
  throw Error("it became shorter while it was read; open it again");
}

std::int64_t InputFile::read_at(std::int64_t offset, std::span<char> bytes) const noexcept {
  try {
    return static_cast<std::int64_t>(read(offset, bytes));
  } catch (const std::system_error&) {
    return -1;
  }
}

}  // namespace ks::io
