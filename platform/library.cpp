#include "platform/library.h"

namespace ks::platform {

std::filesystem::path Library::find_below(const std::filesystem::path& folder, const std::string& name) {
  std::filesystem::path newest;
  std::error_code problem;
  for (std::filesystem::recursive_directory_iterator entry(folder, problem), end; !problem && entry != end;
       entry.increment(problem)) {
    const std::filesystem::path file = entry->path().filename();
    if (is_file_of(name, file.string()) && file > newest.filename()) newest = entry->path();
  }
  return newest;
}

}  // namespace ks::platform
