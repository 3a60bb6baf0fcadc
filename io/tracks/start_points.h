#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/image/frame_source.h"
#include "core/op/parameters.h"
#include "core/tracking/tracks.h"

namespace ks::io {

struct StartPoints {
  Contours contours;
  // The tracker's constants that a Rodinia input.txt gives, as (field, value).
  std::vector<std::pair<std::string, std::string>> constants{};
  std::string warning{};

  void apply_constants(Parameters& tracking) const;
  // A warning if the chosen method has no use for the constants, else empty.
  std::string unused_constants(const Parameters& tracking) const;
};

// Our CSV, a Rodinia input.txt or another program's points, recognised by its content. Tracks, also our
// own, give their first whole frame. Every point must lie in that clip.
StartPoints parse_start_points(std::string_view text, const SourceInfo& clip);
StartPoints read_start_points(const std::filesystem::path& path, const SourceInfo& clip);

}  // namespace ks::io
