#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "app/commands/commands.h"
#include "app/commands/tracking_input.h"
#include "app/engine/tracking.h"
#include "app/engine/variants.h"
#include "io/input_file.h"
#include "io/tracks_writer.h"

namespace ks::app {
namespace {

void check_output(const Arguments& arguments) {
  io::refuse_to_replace(arguments.input, arguments.output);
  io::refuse_to_replace(arguments.points, arguments.output);
  constexpr std::array<std::string_view, 6> not_text{".png", ".jpg", ".jpeg", ".npy", ".avi", ".mp4"};
  if (std::ranges::count(not_text, io::extension_of(arguments.output)) > 0) {
    throw UsageError(fmt::format("{}: tracks are text; use .csv, or .txt with --format rodinia",
                                 arguments.output.string()));
  }
}

}  // namespace

void track_command(const Arguments& arguments) {
  const Operation& operation = find_operation(arguments.operation);
  const Parameters given = arguments.parameters_for(operation);  // wrong usage comes before any file is read
  check_output(arguments);
  const Variant& variant = choose_variant(given, arguments.variant);

  const std::unique_ptr<FrameSource> clip = arguments.open_input();
  const TrackingInput input =
      read_tracking_input(arguments, operation, arguments.input, clip->info(), arguments.points);
  if (arguments.rodinia_format)
    io::naming_file(arguments.points, [&] { io::check_fits_rodinia(input.points); });
  const int length = clip->info().frames;
  if (arguments.frames > length)
    print_warning(arguments.input, fmt::format("the clip has only {} frames", length));

  io::OutputFile output(arguments.output);
  Runner runner(arguments.threads);
  const Tracks tracks = track_clip(runner, {input.parameters, &variant}, *clip, input.points,
                                   arguments.frames > 0 ? std::min(arguments.frames, length) : length);
  if (arguments.rodinia_format) {
    io::write_tracks_rodinia(output, tracks, length);
  } else {
    io::write_tracks_csv(output, tracks);
  }
  output.commit();
}

}  // namespace ks::app
