#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace ks {

// A user's CUDA file, with all that it needs to compile.
struct KernelFile {
  static constexpr std::size_t max_bytes = 256 << 10;  // of the text, and of all headers together
  static constexpr int max_lines = 10'000;

  std::string name;  // such as "blur.cu"
  std::string text{};
  std::map<std::string, std::string> headers{};  // by the names under which it includes them
  std::filesystem::path path{};      // empty unless it was opened from a file of the user's, or saved to one
  std::filesystem::path exercise{};  // that it is an answer to

  bool operator==(const KernelFile&) const = default;
};

}  // namespace ks
