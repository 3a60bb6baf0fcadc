#pragma once

#include <filesystem>
#include <string>

namespace ks::io {

// The path's extension in lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

// A path in the folder that is named after the present time, such as camera-2026-01-31-120000.png, and is not
// in use. Creates the folder.
std::filesystem::path new_dated_path(const std::filesystem::path& folder, std::string_view stem,
                                     std::string_view extension);

// Creates a folder and any missing parents. Throws Error, which names the folder.
void make_folder(const std::filesystem::path& folder);

}  // namespace ks::io
