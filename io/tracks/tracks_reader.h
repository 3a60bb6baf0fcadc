#pragma once

#include <filesystem>
#include <string_view>

#include "core/image/frame_source.h"
#include "core/tracking/tracks.h"
#include "io/tracks/marks.h"

namespace ks::io {

// Whether the text holds tracks, and not start points.
bool holds_tracks(std::string_view text);

// The places in a tracks CSV, in Rodinia's result.txt or in another program's file, in that clip's
// coordinates.
Marks marks_in(std::string_view text, const SourceInfo& clip);

// A tracks CSV, one without scores and states, Rodinia's result.txt or another program's tracks, for that
// clip. The start points are those of each contour's first frame, and manual points become corrections.
Tracks parse_tracks(std::string_view text, const SourceInfo& clip);
Tracks read_tracks(const std::filesystem::path& path, const SourceInfo& clip);

// A warning if the tracks do not look like that clip's, else empty.
std::string doubt_about_tracks(const Tracks& tracks, const SourceInfo& clip);

}  // namespace ks::io
