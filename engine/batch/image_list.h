#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/results/descriptor_table.h"

namespace ks::engine {

// The images of a data set.
class ImageList {
 public:
  // Lists the images in and below `folder`. Throws Error if there are none.
  explicit ImageList(std::filesystem::path folder);
  explicit ImageList(std::vector<std::string> paths) : paths_(std::move(paths)) {}

  std::size_t size() const { return paths_.size(); }
  io::DataSetImage operator[](std::size_t index) const;

 private:
  std::filesystem::path folder_;    // empty for a list
  std::vector<std::string> paths_;  // relative to `folder_`; plain strings, since there may be millions
};

}  // namespace ks::engine
