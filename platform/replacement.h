#pragma once

#include "platform/files.h"

namespace ks::platform {

// The new content of a file, which takes the place of the old in one step. Until `commit`, the old stays as
// it is. What fails throws std::system_error.
class Replacement {
 public:
  // `target` is no link, and its folder exists.
  explicit Replacement(std::filesystem::path target);
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;
  ~Replacement();

  std::FILE* stream() const { return stream_.get(); }
  // Puts the bytes on the disk, after which `commit` needs no more room.
  void flush();
  // After `flush`. Closes the stream, at the price of a hidden file that a killed process leaves behind.
  void set_aside();
  // After `flush`. The old content stays under a hidden name until `settle`, where the file system can swap
  // files.
  void commit();
  // Puts the old content back, as far as that is possible.
  void undo() noexcept;
  void settle() noexcept;

 private:
  enum class Outcome : std::uint8_t { none, created, swapped };

  void name_temporary();

  std::filesystem::path target_;
  std::filesystem::path temporary_;  // beside the target
  bool temporary_exists_ = false;
  Outcome outcome_ = Outcome::none;
  Stream stream_;
};

// A pipe counts too.
bool is_device(const std::filesystem::path& path);
// A stream to what cannot be replaced and is written directly: a device, a pipe, or a file that the shell has
// opened. Null for any other path.
Stream open_if_unreplaceable(const std::filesystem::path& path);

}  // namespace ks::platform
