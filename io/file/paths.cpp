#include "io/file/paths.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/text.h"
#include "io/file/file_format.h"

namespace ks::io {

namespace fs = std::filesystem;

std::string extension_of(const fs::path& path) {
  return lower_case(path.extension().string());
}

void make_folder(const fs::path& folder) {
  std::error_code problem;
  fs::create_directories(folder, problem);
  if (problem) throw Error(fmt::format("{}: {}", folder.string(), problem.message()));
}

void refuse_to_replace(const fs::path& input, const fs::path& output) {
  std::error_code missing;
  const bool is_a_frame = fs::is_directory(input, missing) && is_image_file(output) &&
                          (fs::equivalent(input / output.filename(), output, missing) ||
                           fs::equivalent(input, fs::canonical(output, missing).parent_path(), missing));
  if (is_a_frame || fs::equivalent(input, output, missing)) {
    throw UsageError(
        fmt::format("{}: the output would replace the input; choose another name", output.string()));
  }
}

}  // namespace ks::io
