#include "app/cli/commands/tracking_input.h"

#include "engine/run/tracking.h"
#include "io/file/input_file.h"
#include "io/tracks/start_points.h"

namespace ks::app {

TrackingInput read_tracking_input(const Arguments& arguments, const OperationRef& operation,
                                  const std::filesystem::path& clip, const SourceInfo& info,
                                  const std::filesystem::path& points) {
  io::naming_file(clip, [&] { engine::check_is_clip(info); });
  TrackingInput input{Parameters(operation), {}};
  io::StartPoints start = points.empty() ? io::StartPoints{} : io::read_start_points(points, info);
  if (!start.warning.empty()) print_warning(points, start.warning);
  start.apply_constants(input.parameters);
  arguments.apply_fields(input.parameters);
  const std::string unused = start.unused_constants(input.parameters);
  if (!unused.empty()) print_warning(points, unused);
  input.points = std::move(start.contours);
  return input;
}

}  // namespace ks::app
