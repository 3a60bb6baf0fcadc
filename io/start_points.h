#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/operation.h"
#include "core/tracks.h"

namespace ks::io {

struct StartPoints {
  Contours contours;
  // The tracker's constants that a Rodinia input.txt gives, as (field, value).
  std::vector<std::pair<std::string, std::string>> constants{};

  void apply_constants(Parameters& tracking) const;
  // A warning if the chosen method has no use for the constants, else empty.
  std::string unused_constants(const Parameters& tracking) const;
};

// A CSV or a Rodinia input.txt, recognised by its content. Every point must lie in a frame of that size.
StartPoints parse_start_points(std::string_view text, Size frame);
StartPoints read_start_points(const std::filesystem::path& path, Size frame);

}  // namespace ks::io
