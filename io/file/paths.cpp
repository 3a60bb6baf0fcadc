#include "io/file/paths.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/text.h"

namespace ks::io {

namespace fs = std::filesystem;

std::string extension_of(const fs::path& path) {
  return lower_case(path.extension().string());
}

std::filesystem::path resolved(const std::filesystem::path& path) {
  std::error_code unresolved;
  const std::filesystem::path whole = std::filesystem::absolute(path);
  const std::filesystem::path real = std::filesystem::weakly_canonical(whole, unresolved);
  return unresolved ? whole : real;
}

void make_folder(const fs::path& folder) {
  std::error_code problem;
  fs::create_directories(folder, problem);
  if (problem) throw Error(fmt::format("{}: {}", folder.string(), problem.message()));
}

}  // namespace ks::io
