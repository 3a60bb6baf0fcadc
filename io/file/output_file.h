#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "io/file/stream.h"

namespace ks::io {

// A file that appears whole or not at all: until `commit`, an older one of that name stays as it is.
// Errors name the file.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  const std::filesystem::path& path() const { return path_; }
  void write(std::string_view bytes);
  // For formats that go back to fill in their header. Throws Error for a pipe.
  void seek(std::int64_t offset);
  // Puts the bytes on the disk, after which `commit` needs no more room.
  void flush();
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path target_;     // where `path_` leads
  std::filesystem::path temporary_;  // beside the target; empty if that is a device, written directly
  bool temporary_exists_ = false;
  Stream stream_;
};

}  // namespace ks::io
