#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/image/frame_source.h"
#include "core/op/parameters.h"
#include "core/tracking/tracks.h"
#include "io/formats/csv.h"

namespace ks::io {

struct StartPoints {
  Contours contours;
  // The tracker's constants that a Rodinia input.txt gives, as (field, value).
  std::vector<std::pair<std::string, std::string>> constants{};

  void apply_constants(Parameters& tracking) const;
  // A warning if the chosen method has no use for the constants, else empty.
  std::string unused_constants(const Parameters& tracking) const;
};

// A CSV or a Rodinia input.txt, recognised by its content. Every point must lie in that clip.
StartPoints parse_start_points(std::string_view text, const SourceInfo& clip);
StartPoints read_start_points(const std::filesystem::path& path, const SourceInfo& clip);

// Readers for the cells that start points and tracks have in common. They throw Error, naming the line.
std::string contour_name(const CsvTable& table, const CsvRow& row);
int whole_number(const CsvTable& table, const CsvRow& row, std::string_view column);

}  // namespace ks::io
