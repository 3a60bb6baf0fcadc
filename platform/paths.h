#pragma once

#include <filesystem>
#include <string>

// These stand in for std::filesystem's functions, which on Windows take a network path such as
// \\server\share for a folder of the current drive.
namespace ks::platform {

bool is_absolute(const std::filesystem::path& path);
std::filesystem::path absolute(const std::filesystem::path& path);
// Without "." and "..", as by lexically_normal.
std::filesystem::path normal(const std::filesystem::path& path);
// The absolute path with its links resolved, as far as it exists.
std::filesystem::path resolved(const std::filesystem::path& path);

// The same text for two resolved paths that the file system takes for one, whether the file exists or not.
std::string comparable_name(const std::filesystem::path& path);

// The way from an absolute folder to an absolute path, with "/" between its parts, so that it serves on any
// system. Where there is none, as from one drive to another, it is the path itself.
std::string portable_path(const std::filesystem::path& path, const std::filesystem::path& folder);

// Whether the path is the folder or lies below it, once both are resolved.
inline bool lies_within(const std::filesystem::path& folder, const std::filesystem::path& path) {
  const std::filesystem::path way = portable_path(resolved(path), resolved(folder));
  return !way.empty() && !is_absolute(way) && *way.begin() != "..";
}

// The name if that is absolute, and else the name within the folder.
inline std::filesystem::path joined(const std::filesystem::path& folder, const std::filesystem::path& name) {
  return is_absolute(name) ? name : folder / name;
}

}  // namespace ks::platform
