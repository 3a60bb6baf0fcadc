#pragma once

#include <span>
#include <stop_token>
#include <vector>

#include "io/file/file_stamp.h"

namespace ks::app {

std::vector<io::FileStamp> stamps_of(std::span<const std::filesystem::path> files);

// Waits until the files differ from `known` and have come to rest, so that a half-written one is not read.
// Returns their new stamps, or throws Cancelled.
std::vector<io::FileStamp> await_rewrite(std::span<const std::filesystem::path> files,
                                         const std::vector<io::FileStamp>& known,
                                         const std::stop_token& stop);

}  // namespace ks::app
