#pragma once

#include <cstdio>
#include <memory>

namespace ks::io {

struct CloseStream {
  void operator()(std::FILE* stream) const { static_cast<void>(std::fclose(stream)); }
};

using Stream = std::unique_ptr<std::FILE, CloseStream>;

}  // namespace ks::io
