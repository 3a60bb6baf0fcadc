#pragma once

#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

// Hidden files and those that are no images are passed over. Errors name the folder.
namespace ks::io {

// The images in the folder itself, in natural order: "2.png" before "10.png", whatever the letter case.
std::vector<std::filesystem::path> images_in(const std::filesystem::path& folder,
                                             const std::stop_token& stop = {});

// The images in the folder and all below it, as relative paths, each folder's entries sorted by their bytes.
std::vector<std::string> images_below(const std::filesystem::path& folder);

}  // namespace ks::io
