#include "app/commands/image_list.h"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "io/file_format.h"
#include "io/image_folder.h"

namespace ks::app {
namespace {

namespace fs = std::filesystem;

// A path that leads nowhere stays in, so that it is reported.
std::vector<std::string> listed_images() {
  std::vector<std::string> paths;
  for (std::string line; std::getline(std::cin, line);) {
    if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
    if (line.ends_with('\r')) line.pop_back();
    if (line.find('\0') != std::string::npos)
      throw Error("standard input is no list of paths; give one on each line, in UTF-8");
    std::error_code unknown;
    if (!line.empty() &&
        (!fs::exists(line, unknown) || (!fs::is_directory(line, unknown) && io::is_image_file(line))))
      paths.push_back(line);
  }
  if (paths.empty()) throw Error("standard input lists no images; give the path of one on each line");
  return paths;
}

}  // namespace

ImageList::ImageList(const fs::path& input) {
  std::error_code unknown;
  if (input == "-") {
    paths_ = listed_images();
  } else if (fs::is_directory(input, unknown)) {
    folder_ = input;
    paths_ = io::images_below(input);
    if (paths_.empty())
      throw Error(
          fmt::format("{}: there are no images in or below this folder; check the path", input.string()));
  } else {
    paths_ = {input.string()};
  }
}

io::DataSetImage ImageList::operator[](std::size_t index) const {
  const fs::path path = folder_ / paths_[index];
  // Deeper down, as in train/0/ and test/0/, a name and a label no longer tell images apart.
  const bool needs_path = !folder_.empty() && std::ranges::count(paths_[index], '/') > 1;
  return {.path = path,
          .name = needs_path ? paths_[index] : path.filename().string(),
          .label = fs::absolute(path).lexically_normal().parent_path().filename().string()};
}

}  // namespace ks::app
