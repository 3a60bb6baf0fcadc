#include "io/kernels/kernel_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "io/file/image_folder.h"
#include "io/file/input_file.h"
#include "io/file/paths.h"
#include "io/file/text_file.h"
#include "platform/paths.h"
#include "workbench/source/scan.h"

namespace ks::io {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_headers = 64;

std::string read_source(const fs::path& path) {
  std::error_code missing;
  const std::uintmax_t bytes = fs::file_size(path, missing);
  if (!missing && bytes > KernelFile::max_bytes)
    throw Error(
        fmt::format("it is larger than the limit of {} KB for a kernel file", KernelFile::max_bytes >> 10));
  return bytes == 0 ? "" : read_text(path);
}

// A link that leads out of the folder does not count.
bool is_header_in(const fs::path& folder, const fs::path& header) {
  constexpr std::array<std::string_view, 5> extensions{".h", ".hpp", ".cuh", ".inl", ".cu"};
  std::error_code missing;
  const fs::path real = platform::resolved(header);
  return platform::lies_within(folder, real) && std::ranges::count(extensions, extension_of(real)) > 0 &&
         fs::is_regular_file(real, missing);
}

}  // namespace

void read_headers(KernelFile& file) {
  if (file.path.empty()) return;
  const fs::path folder = platform::absolute(file.path).parent_path();
  std::set<std::string> seen;
  std::size_t bytes = 0;
  // Each text that is still to be searched, and the folder of its own file.
  for (std::vector<std::pair<std::string, fs::path>> waiting{{file.text, folder}}; !waiting.empty();) {
    const auto [text, beside] = std::move(waiting.back());
    waiting.pop_back();
    for (const workbench::Include& include : workbench::includes_in(text)) {
      const fs::path header =
          is_header_in(folder, beside / include.name) ? beside / include.name : folder / include.name;
      if (!is_header_in(folder, header) || !seen.insert(include.name).second) continue;
      const std::string& content = file.headers[include.name] =
          naming_file(include.name, [&] { return read_source(header); });
      bytes += content.size();
      if (bytes > KernelFile::max_bytes || seen.size() > max_headers)
        throw Error(fmt::format("its headers are past the limit of {} files and {} KB", max_headers,
                                KernelFile::max_bytes >> 10));
      waiting.emplace_back(content, header.parent_path());
    }
  }
}

KernelFile read_kernel(const fs::path& path) {
  return naming_file(path, [&] {
    KernelFile file{path.filename().string(), read_source(path), {}, platform::absolute(path)};
    read_headers(file);
    return file;
  });
}

std::vector<std::string> kernels_below(const fs::path& folder) {
  return files_below(folder, [](const fs::path& path) { return extension_of(path) == kernel_extension; });
}

}  // namespace ks::io
