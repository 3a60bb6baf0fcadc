#include <fmt/core.h>

#include <algorithm>

#include "app/cli/commands/commands.h"
#include "app/cli/commands/track_outputs.h"
#include "app/cli/commands/tracking_input.h"
#include "app/cli/processor_choice.h"
#include "core/base/error.h"
#include "engine/run/variants.h"

namespace ks::app {

void track_command(const Arguments& arguments) {
  const OperationRef operation = arguments.operations->find(arguments.operation);
  const Parameters given = arguments.parameters_for(operation);  // report wrong usage before reading a file
  TrackOutputs outputs(arguments);
  const VariantRef variant = first_variant(arguments, given);

  const std::unique_ptr<FrameSource> clip = arguments.open_input();
  const TrackingInput input =
      read_tracking_input(arguments, operation, arguments.input, clip->info(), arguments.points);
  const int length = clip->info().frames;
  if (arguments.frames > length)
    print_warning(arguments.input, fmt::format("the clip has only {} frames", length));

  const int last = (arguments.frames > 0 ? std::min(arguments.frames, length) : length) - 1;
  const Document document{.contours = input.points, .range = FrameRange{arguments.first_frame, last}};
  const FrameRange frames = document.frames_to_track(length);
  if (frames.last > last) {
    throw Error(fmt::format("{}: it has points in frame {}, which --frames {} leaves out; track more frames",
                            arguments.points.string(), frames.last, arguments.frames));
  }
  if (frames.first < arguments.first_frame) {
    throw Error(fmt::format("{}: it has points in frame {}, which --from {} leaves out; begin earlier",
                            arguments.points.string(), frames.first, arguments.first_frame));
  }
  outputs.track_and_write(*clip, {{{input.parameters, variant}}, input.points, frames}, {});
}

}  // namespace ks::app
