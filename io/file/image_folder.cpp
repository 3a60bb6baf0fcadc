#include "io/file/image_folder.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.h"
#include "io/file/file_format.h"

namespace ks::io {
namespace {

namespace fs = std::filesystem;

// Each run of digits becomes its length and its value, so that keys sort by their bytes.
std::string natural_key(std::string_view name) {
  std::string key;
  while (!name.empty()) {
    const std::size_t digits = std::min(name.find_first_not_of("0123456789"), name.size());
    if (digits == 0) {
      key += name.front();
    } else {
      const std::size_t zeros = std::min(name.find_first_not_of('0'), digits);
      key += fmt::format("{:04}{}", digits - zeros, name.substr(zeros, digits - zeros));
    }
    name.remove_prefix(std::max<std::size_t>(digits, 1));
  }
  return lower_case(key);
}

std::vector<std::string> visible_names(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code problem;
  for (fs::directory_iterator entry(folder, problem); !problem && entry != fs::directory_iterator();
       entry.increment(problem)) {
    std::string name = entry->path().filename().string();
    if (!name.starts_with('.')) names.push_back(std::move(name));
  }
  if (problem)
    throw Error(fmt::format("{}: the folder cannot be read ({}); check its path and permissions",
                            folder.string(), problem.message()));
  return names;
}

bool is_folder(const fs::path& path) {
  std::error_code unknown;
  return fs::is_directory(path, unknown);
}

// `above` holds the folders on the way here, so that a link back to one of them is not followed.
void collect(const fs::path& folder, const std::string& prefix, std::vector<fs::path> above,
             std::vector<std::string>& images) {
  std::error_code unknown;
  if (std::ranges::any_of(above,
                          [&](const fs::path& other) { return fs::equivalent(other, folder, unknown); }))
    return;
  above.push_back(folder);
  std::vector<std::string> names = visible_names(folder);
  std::ranges::sort(names);
  for (const std::string& name : names) {
    if (is_folder(folder / name)) {
      collect(folder / name, prefix + name + '/', above, images);
    } else if (is_image_file(folder / name)) {
      images.push_back(prefix + name);
    }
  }
}

}  // namespace

std::vector<fs::path> images_in(const fs::path& folder, const std::stop_token& stop) {
  std::vector<std::pair<std::string, std::string>> keys_and_names;
  for (const std::string& name : visible_names(folder)) {
    throw_if_stopped(stop);
    if (!is_folder(folder / name) && is_image_file(folder / name))
      keys_and_names.emplace_back(natural_key(name), name);
  }
  std::ranges::sort(keys_and_names);
  std::vector<fs::path> images;
  images.reserve(keys_and_names.size());
  for (const auto& [key, name] : keys_and_names) images.push_back(folder / name);
  return images;
}

std::vector<std::string> images_below(const fs::path& folder) {
  std::vector<std::string> images;
  collect(folder, "", {}, images);
  return images;
}

}  // namespace ks::io
