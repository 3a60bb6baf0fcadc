#pragma once

#include <filesystem>
#include <string>

namespace ks::io {

// The path's extension in lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

// Creates a folder and any missing parents. Throws Error, which names the folder.
void make_folder(const std::filesystem::path& folder);

// Throws UsageError if both name the same file, or the output would replace an image in the input folder.
void refuse_to_replace(const std::filesystem::path& input, const std::filesystem::path& output);

}  // namespace ks::io
