#pragma once

#include <vector>

#include "core/op/kernel_file.h"

namespace ks::io {

inline constexpr std::string_view kernel_extension = ".cu";

// Reads a .cu file with its headers. Errors name the file.
KernelFile read_kernel(const std::filesystem::path& path);

// Reads again the headers that the text includes, as far as they lie in or below the folder of `file.path`.
// Others stay as they are, or are left for the compiler to miss. Throws Error if they are past the limit.
void read_headers(KernelFile& file);

// The .cu files in and below a folder, as relative paths in the order of their bytes. Hidden ones are passed
// over.
std::vector<std::string> kernels_below(const std::filesystem::path& folder);

}  // namespace ks::io
