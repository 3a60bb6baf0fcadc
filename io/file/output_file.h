#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "platform/replacement.h"

namespace ks::io {

// Follows symbolic links to the final path, which need not exist yet. Throws Error if they lead in a circle.
std::filesystem::path end_of_links(std::filesystem::path path);

// A file that appears whole or not at all: until `commit`, an older one of that name stays as it is.
// Errors name the file. A command's outputs go through an OutputPlan.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  const std::filesystem::path& path() const { return path_; }
  void write(std::string_view bytes);
  // Moves the write position, for formats that go back to fill in their header. Throws Error for a pipe.
  void seek(std::int64_t offset);
  // Puts the bytes on the disk, after which `commit` needs no more room.
  void flush();
  void commit();

 private:
  friend class OutputPlan;

  void set_aside();
  void take_place();
  std::FILE* stream() const { return replacement_ ? replacement_->stream() : direct_.get(); }

  std::filesystem::path path_;
  std::optional<platform::Replacement> replacement_;
  platform::Stream direct_;  // used instead of `replacement_` for a device or a pipe
};

}  // namespace ks::io
