#pragma once

#include <filesystem>
#include <optional>

#include "platform/files.h"

namespace ks::io {

// A workspace that holds unsaved work. A lock beside it, which ends with its process, says that it has an
// owner.
class RecoveryFile {
 public:
  // Makes a new, locked recovery file. This and `adopt_orphan` throw Error if the folder cannot be written.
  static RecoveryFile make(const std::filesystem::path& state);
  // Takes over the newest recovery file whose owner has died, if there is one.
  static std::optional<RecoveryFile> adopt_orphan(const std::filesystem::path& state);

  RecoveryFile(RecoveryFile&& other) noexcept = default;
  RecoveryFile& operator=(RecoveryFile&& other) noexcept;
  // Leaves the work, if there is any, to the next run.
  ~RecoveryFile();

  const std::filesystem::path& path() const { return path_; }
  void discard() const;
  // Renames the file, so that it is no longer offered, and returns its new name. Throws Error if that fails.
  std::filesystem::path set_aside() const;

 private:
  explicit RecoveryFile(std::filesystem::path path);

  std::filesystem::path path_;
  platform::Stream lock_;  // null if another process holds the lock
};

}  // namespace ks::io
