#include "io/file/file_stamp.h"

#include "core/base/error.h"
#include "io/file/text_file.h"

namespace ks::io {

FileStamp stamp_of(const std::filesystem::path& path) {
  std::error_code missing;
  return {platform::identity_of(path), std::filesystem::file_size(path, missing),
          platform::time_of_writing(path)};
}

std::optional<std::size_t> content_hash(const std::filesystem::path& path) {
  std::error_code missing;
  if (!std::filesystem::is_regular_file(path, missing)) return std::nullopt;
  try {
    return std::hash<std::string>()(read_small_file(path));
  } catch (const Error&) {
    return 0;
  }
}

}  // namespace ks::io
