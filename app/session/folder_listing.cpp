#include "app/session/folder_listing.h"

#include <algorithm>

#include "io/file/image_folder.h"
#include "platform/paths.h"

namespace ks::app {

namespace fs = std::filesystem;

std::shared_ptr<const FolderListing> FolderListing::of(const fs::path& picture, const fs::path& folder,
                                                       std::shared_ptr<const FolderListing> known,
                                                       const std::stop_token& stop) {
  const fs::path root = folder.empty() ? platform::absolute(picture).parent_path() : folder;
  FolderListing listing{root, !folder.empty(), io::stamp_of(root), {}};
  if (known && known->root == root && known->is_tree == listing.is_tree && known->stamp == listing.stamp)
    return known;
  if (listing.is_tree) {
    listing.names = io::images_below(root, stop);
  } else {
    for (const fs::path& image : io::images_in(root, stop))
      listing.names.push_back(image.filename().string());
  }
  return std::make_shared<const FolderListing>(std::move(listing));
}

std::optional<ui::PlaceInFolder> FolderListing::place_after(const fs::path& picture, int places) const {
  auto found = std::ranges::find(
      names, (is_tree ? picture.lexically_relative(root) : picture.filename()).generic_string());
  // A workspace names the picture with the links on its way resolved.
  std::error_code missing;
  if (found == names.end())
    found = std::ranges::find_if(
        names, [&](const std::string& name) { return fs::equivalent(root / name, picture, missing); });
  if (found == names.end()) return std::nullopt;
  const std::ptrdiff_t here = found - names.begin();
  const std::ptrdiff_t there = std::clamp<std::ptrdiff_t>(here + places, 0, std::ssize(names) - 1);
  if (there == here && places != 0) return std::nullopt;
  return ui::PlaceInFolder{names[there], static_cast<std::size_t>(there), names.size()};
}

}  // namespace ks::app
