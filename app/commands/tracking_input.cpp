#include "app/commands/tracking_input.h"

#include "app/engine/tracking.h"
#include "io/input_file.h"
#include "io/start_points.h"

namespace ks::app {

TrackingInput read_tracking_input(const Arguments& arguments, const Operation& operation,
                                  const std::filesystem::path& clip, const SourceInfo& info,
                                  const std::filesystem::path& points) {
  io::naming_file(clip, [&] { check_is_clip(info); });
  TrackingInput input{Parameters(operation), {}};
  if (!points.empty()) {
    io::StartPoints start = io::read_start_points(points, info.size);
    start.apply_constants(input.parameters);
    input.points = std::move(start.contours);
  }
  arguments.apply_fields(input.parameters);
  return input;
}

}  // namespace ks::app
