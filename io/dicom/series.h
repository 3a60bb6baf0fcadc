#pragma once

#include <filesystem>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

namespace ks::io {

// DICOM files that make one clip, in its own order.
struct DicomSeries {
  std::string name{};
  std::vector<std::filesystem::path> files{};
  std::vector<double> seconds{};  // of each file, if all have times
  double stated_rate = 0;
};

// Sorts files by series. A file of several frames is a series of its own, and so is each slice of a cine that
// has several. Files without a picture are passed over, and unreadable ones add a warning.
std::vector<DicomSeries> sort_into_series(std::span<const std::filesystem::path> files,
                                          std::vector<std::string>& warnings, const std::stop_token& stop);

}  // namespace ks::io
