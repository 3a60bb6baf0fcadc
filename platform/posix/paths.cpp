#include "platform/paths.h"

namespace ks::platform {

bool is_absolute(const std::filesystem::path& path) {
  return path.is_absolute();
}

std::filesystem::path absolute(const std::filesystem::path& path) {
  return std::filesystem::absolute(path);
}

std::filesystem::path normal(const std::filesystem::path& path) {
  return path.lexically_normal();
}

std::filesystem::path resolved(const std::filesystem::path& path) {
  std::error_code unresolved;
  const std::filesystem::path whole = std::filesystem::absolute(path);
  const std::filesystem::path real = std::filesystem::weakly_canonical(whole, unresolved);
  return unresolved ? whole : real;
}

std::string comparable_name(const std::filesystem::path& path) {
  return path.string();
}

std::string portable_path(const std::filesystem::path& path, const std::filesystem::path& folder) {
  return path.lexically_relative(folder).string();
}

}  // namespace ks::platform
