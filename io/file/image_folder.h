#pragma once

#include <filesystem>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

// Hidden files and those that are no images are passed over. Errors name the folder.
namespace ks::io {

// The images in the folder itself, in natural order: "2.png" before "10.png", whatever the letter case.
std::vector<std::filesystem::path> images_in(const std::filesystem::path& folder,
                                             const std::stop_token& stop = {});

// A warning if the names of these images, which are in natural order, may mean another order: "t0.05s" and
// "t0.1s", or "shot" and "shot (2)". Otherwise empty.
std::string doubt_about_order(std::span<const std::filesystem::path> images);

// The images in the folder and all below it, as relative paths, each folder's entries sorted by their bytes.
std::vector<std::string> images_below(const std::filesystem::path& folder, const std::stop_token& stop = {});
// The same for the files that `is_wanted` accepts.
using FileTest = bool (*)(const std::filesystem::path&);
std::vector<std::string> files_below(const std::filesystem::path& folder, FileTest is_wanted,
                                     const std::stop_token& stop = {});

}  // namespace ks::io
