#pragma once

#include "io/descriptor_table.h"

namespace ks::app {

// The images of a data set: those in and below a folder, those that standard input lists if the input is "-",
// or one file.
class ImageList {
 public:
  // Throws Error if there are none.
  explicit ImageList(const std::filesystem::path& input);

  std::size_t size() const { return paths_.size(); }
  io::DataSetImage operator[](std::size_t index) const;

 private:
  std::filesystem::path folder_;    // empty unless the input is one
  std::vector<std::string> paths_;  // from there; plain strings, since there may be millions
};

}  // namespace ks::app
