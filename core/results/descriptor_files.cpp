#include "core/results/descriptor_files.h"

#include "core/base/text.h"

namespace ks {

std::vector<std::filesystem::path> descriptor_files(const std::filesystem::path& path) {
  if (lower_case(path.extension().string()) != ".npy") return {path};
  return {path, std::filesystem::path(path).replace_extension(".names.csv")};
}

}  // namespace ks
