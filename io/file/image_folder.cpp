#include "io/file/image_folder.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.h"
#include "io/file/file_format.h"

namespace ks::io {
namespace {

namespace fs = std::filesystem;

// Each run of digits becomes its length and its value, so that keys sort by their bytes. With `decimals`,
// digits after a number's point stay as they are, and so sort as a fraction.
std::string natural_key(std::string_view name, bool decimals = false) {
  std::string key;
  bool after_number = false;
  while (!name.empty()) {
    const std::size_t digits = std::min(name.find_first_not_of("0123456789"), name.size());
    const bool is_fraction = decimals && after_number && key.ends_with('.');
    if (digits == 0 || is_fraction) {
      key += name.substr(0, std::max<std::size_t>(digits, 1));
    } else {
      const std::size_t zeros = std::min(name.find_first_not_of('0'), digits);
      key += fmt::format("{:04}{}", digits - zeros, name.substr(zeros, digits - zeros));
    }
    after_number = digits > 0 || (after_number && name.front() == '.');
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
             FileTest is_wanted, std::vector<std::string>& images, const std::stop_token& stop) {
  std::error_code unknown;
  if (std::ranges::any_of(above,
                          [&](const fs::path& other) { return fs::equivalent(other, folder, unknown); }))
    return;
  above.push_back(folder);
  std::vector<std::string> names = visible_names(folder);
  std::ranges::sort(names);
  for (const std::string& name : names) {
    throw_if_stopped(stop);
    if (is_folder(folder / name)) {
      collect(folder / name, prefix + name + '/', above, is_wanted, images, stop);
    } else if (is_wanted(folder / name)) {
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

std::string doubt_about_order(std::span<const fs::path> images) {
  const auto out_of_order = std::ranges::adjacent_find(
      images, std::greater(), [](const fs::path& image) { return natural_key(image.stem().string(), true); });
  if (out_of_order == images.end()) return "";
  return fmt::format(
      "{} is played before {}; if the names mean another order, number them 001, 002 and so on",
      out_of_order[0].filename().string(), out_of_order[1].filename().string());
}

std::vector<std::string> images_below(const fs::path& folder, const std::stop_token& stop) {
  return files_below(folder, is_image_file, stop);
}

std::vector<std::string> files_below(const fs::path& folder, FileTest is_wanted,
                                     const std::stop_token& stop) {
  std::vector<std::string> files;
  collect(folder, "", {}, is_wanted, files, stop);
  return files;
}

}  // namespace ks::io
