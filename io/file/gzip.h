#pragma once

#include <stop_token>

#include "io/file/input_file.h"

namespace ks::io {

inline bool is_gzip(std::string_view head) {
  return head.starts_with("\x1F\x8B");
}

// The first `count` bytes of the content, or fewer if the file is damaged or ends before them. With
// `checked`, it unpacks up to that many, and throws Error if they show damage or fail their checksum.
std::string inflate_gzip(const InputFile& file, std::size_t count, std::size_t checked = 0,
                         const std::stop_token& stop = {});

}  // namespace ks::io
