#pragma once

#include "app/cli/arguments.h"
#include "core/tracking/tracks.h"

namespace ks::app {

struct TrackingInput {
  Parameters parameters;
  Contours points;  // empty if no file was named
};

// Reads the start points and the tracker's parameters. Flags override the constants in a Rodinia input.txt.
// `clip` is only for the error message if the input is no clip.
TrackingInput read_tracking_input(const Arguments& arguments, const OperationRef& operation,
                                  const std::filesystem::path& clip, const SourceInfo& info,
                                  const std::filesystem::path& points);

}  // namespace ks::app
