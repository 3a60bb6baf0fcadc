#include "engine/batch/image_list.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "io/file/image_folder.h"
#include "io/pictures/readers.h"
#include "platform/paths.h"

namespace ks::engine {

namespace fs = std::filesystem;

ImageList::ImageList(const fs::path& folder) : ImageList(folder, io::images_below(folder)) {}

ImageList::ImageList(const fs::path& folder, Selection& selection)
    : ImageList(folder, io::images_chosen(folder, selection)) {}

ImageList::ImageList(fs::path folder, std::vector<std::string> paths)
    : folder_(std::move(folder)), paths_(std::move(paths)) {
  if (paths_.empty())
    throw Error(
        fmt::format("{}: there are no images in or below this folder; check the path", folder_.string()));
}

io::DataSetImage ImageList::operator[](std::size_t index) const {
  const fs::path path = folder_ / paths_[index];
  // Deeper down, as in train/0/ and test/0/, a name and a label no longer tell images apart.
  const bool needs_path = !folder_.empty() && std::ranges::count(paths_[index], '/') > 1;
  return {.path = path,
          .name = needs_path ? paths_[index] : path.filename().string(),
          .label = platform::normal(platform::absolute(path)).parent_path().filename().string()};
}

}  // namespace ks::engine
