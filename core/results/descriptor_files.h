#pragma once

#include <filesystem>
#include <vector>

namespace ks {

// The files that make up the descriptor table at `path`: a .npy has a .csv of names beside it.
std::vector<std::filesystem::path> descriptor_files(const std::filesystem::path& path);

}  // namespace ks
