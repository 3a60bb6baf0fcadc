#pragma once

#include <filesystem>

#include "io/tracks/marks.h"

// Points as other programs save them. Each parser returns nothing for another kind of file, and throws Error
// for a faulty one of its own kind.
namespace ks::io {

// The content of a file of points or tracks: its decoded text, or the bytes of ImageJ's ROIs. Errors do not
// name the file.
std::string read_point_file(const std::filesystem::path& path);

// Tries all of the parsers below. Returns nothing for our own formats and Rodinia's. For `planes`, see
// planes_per_frame.
std::optional<Marks> parse_other_tools(std::string_view content, int planes = 1);

// Whether the bytes begin a .roi file or a RoiSet.zip.
bool may_be_imagej_rois(std::string_view bytes);
std::optional<Marks> parse_imagej_rois(std::string_view bytes, int planes);
std::optional<Marks> parse_deeplabcut(std::string_view text);
// A points layer or a shapes layer.
std::optional<Marks> parse_napari(std::string_view text);

// Numbers the points by the identity that each has in the file, in the order of first appearance.
class PointNumbers {
 public:
  int of(const std::string& contour, std::string_view identity) {
    std::map<std::string, int>& known = numbers_[contour];
    return known.emplace(identity, static_cast<int>(known.size())).first->second;
  }

 private:
  std::map<std::string, std::map<std::string, int>> numbers_;
};

}  // namespace ks::io
