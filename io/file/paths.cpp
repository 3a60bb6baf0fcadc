#include "io/file/paths.h"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/text.h"

namespace ks::io {

namespace fs = std::filesystem;

std::string extension_of(const fs::path& path) {
  return lower_case(path.extension().string());
}

void make_folder(const fs::path& folder) {
  std::error_code problem;
  fs::create_directories(folder, problem);
  if (problem) throw Error(fmt::format("{}: {}", folder.string(), problem.message()));
}

std::filesystem::path new_dated_path(const std::filesystem::path& folder, std::string_view stem,
                                     std::string_view extension) {
  make_folder(folder);
  const std::string dated = fmt::format("{}-{:%Y-%m-%d-%H%M%S}", stem, fmt::localtime(std::time(nullptr)));
  std::filesystem::path path = folder / fmt::format("{}.{}", dated, extension);
  for (int copy = 2; std::filesystem::exists(path); ++copy)
    path = folder / fmt::format("{}-{}.{}", dated, copy, extension);
  return path;
}

}  // namespace ks::io
