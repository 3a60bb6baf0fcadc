#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/image/frame_source.h"
#include "io/results/descriptor_table.h"

namespace ks::engine {

// The images of a data set.
class ImageList {
 public:
  // Lists the images in and below `folder`. Throws Error if there are none.
  explicit ImageList(const std::filesystem::path& folder);
  // The same, but a chosen series narrows a DICOM folder: see io::images_chosen.
  ImageList(const std::filesystem::path& folder, Selection& selection);
  explicit ImageList(std::vector<std::string> paths) : paths_(std::move(paths)) {}

  std::size_t size() const { return paths_.size(); }
  io::DataSetImage operator[](std::size_t index) const;

 private:
  ImageList(std::filesystem::path folder, std::vector<std::string> paths);

  std::filesystem::path folder_;    // empty for a list
  std::vector<std::string> paths_;  // relative to `folder_`; plain strings, since there may be millions
};

}  // namespace ks::engine
