#pragma once

#include "app/cli/arguments.h"
#include "core/tracking/tracks.h"

namespace ks::app {

struct TrackingInput {
  Parameters parameters;
  Contours points;  // empty if no file was named
};

// The flags override the constants in a Rodinia input.txt. `clip` is named if it is no clip.
TrackingInput read_tracking_input(const Arguments& arguments, const OperationRef& operation,
                                  const std::filesystem::path& clip, const SourceInfo& info,
                                  const std::filesystem::path& points);

}  // namespace ks::app
