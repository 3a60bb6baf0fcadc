#pragma once

#include <memory>
#include <stop_token>

#include "io/file/file_stamp.h"
#include "ui/model/scene.h"

namespace ks::app {

// The pictures that the user steps through. It is kept from step to step, since a folder may hold very many.
struct FolderListing {
  std::filesystem::path root;
  bool is_tree = false;  // with the pictures below the folder too
  io::FileStamp stamp;
  std::vector<std::string> names;  // relative to the root

  // Lists the pictures in and below `folder`, or those beside `picture` if `folder` is empty. It returns
  // `known` if that is still such a listing.
  static std::shared_ptr<const FolderListing> of(const std::filesystem::path& picture,
                                                 const std::filesystem::path& folder,
                                                 std::shared_ptr<const FolderListing> known,
                                                 const std::stop_token& stop);

  // The picture that comes `places` after `picture`, or the last that there is in that direction. Nothing if
  // `picture` is not listed, or is that last one itself.
  std::optional<ui::PlaceInFolder> place_after(const std::filesystem::path& picture, int places) const;
};

}  // namespace ks::app
