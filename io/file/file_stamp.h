#pragma once

#include <filesystem>
#include <optional>

#include "platform/files.h"

// Ways to tell that a file has changed on the disk.
namespace ks::io {

// Quick to take, and differs after any writing.
struct FileStamp {
  std::optional<platform::FileIdentity> identity;  // nothing if there is no such file
  std::uintmax_t bytes = 0;
  std::int64_t written = 0;

  bool operator==(const FileStamp&) const = default;
};

FileStamp stamp_of(const std::filesystem::path& path);

// Differs only if the content does. Nothing if there is no such file, and 0 if it cannot be read as a small
// one.
std::optional<std::size_t> content_hash(const std::filesystem::path& path);

}  // namespace ks::io
