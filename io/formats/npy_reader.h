#pragma once

#include <filesystem>
#include <string_view>

#include "core/image/buffer.h"

namespace ks::io {

bool is_npy(std::string_view head);

// A NumPy array of numbers. Its first two axes are the rows and columns, and the rest the channels, or more
// columns if they are no colours. The type is the smallest unsigned one that holds every value, or f32 if
// none does.
Buffer parse_npy(std::string_view bytes);
Buffer read_npy(const std::filesystem::path& path);

}  // namespace ks::io
