#include "io/file/paths.h"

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

}  // namespace ks::io
