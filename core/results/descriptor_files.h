#pragma once

#include <filesystem>
#include <vector>

namespace ks {

// All files that a data set's table of that name consists of: a .npy has a .csv of names beside it.
std::vector<std::filesystem::path> descriptor_files(const std::filesystem::path& path);

}  // namespace ks
