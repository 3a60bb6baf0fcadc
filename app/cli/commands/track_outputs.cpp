#include "app/cli/commands/track_outputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "engine/batch/track_exports.h"
#include "io/file/input_file.h"
#include "io/file/paths.h"
#include "io/tracks/measurements_writer.h"
#include "io/tracks/tracks_writer.h"
#include "io/video/video_writer.h"

namespace ks::app {
namespace {

void warn_of_gaps(const Arguments& arguments, const MeasureSettings& settings,
                  const Measurements& measurements) {
  if (!arguments.beats.empty() && measurements.beats.empty())
    print_warning(arguments.input, "no beat was found, so the table of beats has no rows");
  if (settings.drift_correction && !measurements.drift_corrected)
    print_warning(arguments.input, "drift is not corrected, because the tracks hold no whole beat");
}

}  // namespace

TrackOutputs::TrackOutputs(const Arguments& arguments)
    : arguments_(arguments),
      plan_({arguments.output, arguments.measurements, arguments.beats, arguments.overlay},
            arguments.inputs()) {
  constexpr std::array<std::string_view, 6> not_text{".png", ".jpg", ".jpeg", ".npy", ".avi", ".mp4"};
  for (const std::filesystem::path* path :
       {&arguments.output, &arguments.measurements, &arguments.beats, &arguments.overlay}) {
    if (path->empty()) continue;
    if (path == &arguments.overlay) {
      if (!io::is_video_name(*path))
        throw UsageError(fmt::format("{}: the overlay is a clip; use .mp4 or .avi", path->string()));
    } else if (std::ranges::count(not_text, io::extension_of(*path)) > 0) {
      throw UsageError(fmt::format("{}: {}", path->string(),
                                   path == &arguments.output
                                       ? "tracks are text; use .csv, or .txt with --format rodinia"
                                       : "measurements are text; use .csv"));
    }
  }
}

void TrackOutputs::track_and_write(FrameSource& clip, const engine::TrackingTask& task,
                                   const MeasureSettings& settings, const OverlayOptions& overlay) {
  open(task.contours);
  engine::Runner runner(arguments_.threads);
  write(clip, engine::ClipTracker().track(runner, clip, task), settings, overlay);
}

void TrackOutputs::open(const Contours& contours) {
  if (arguments_.track_format == TrackFormat::rodinia)
    io::naming_file(arguments_.points, [&] { io::check_fits_rodinia(contours); });
  tracks_ = &plan_.open(arguments_.output);
  measurements_ = plan_.open_if_named(arguments_.measurements);
  beats_ = plan_.open_if_named(arguments_.beats);
  overlay_ = plan_.open_if_named(arguments_.overlay);
}

void TrackOutputs::write_tracks(const Tracks& tracks, const SourceInfo& clip) {
  switch (arguments_.track_format) {
    case TrackFormat::csv:
      return io::write_tracks_csv(*tracks_, tracks);
    case TrackFormat::rodinia:
      return io::write_tracks_rodinia(*tracks_, tracks, clip.frames);
    case TrackFormat::napari:
      return io::write_tracks_napari(*tracks_, tracks, clip.crop);
    case TrackFormat::deeplabcut:
      return io::write_tracks_deeplabcut(*tracks_, tracks, clip.crop);
  }
}

void TrackOutputs::write(FrameSource& clip, const Tracks& tracks, MeasureSettings settings,
                         const OverlayOptions& overlay) {
  write_tracks(tracks, clip.info());
  if (arguments_.millimetres_per_pixel > 0) settings.millimetres_per_pixel = arguments_.millimetres_per_pixel;
  if (arguments_.frames_per_second > 0) settings.frames_per_second = arguments_.frames_per_second;
  if (arguments_.landmark_degrees != 0) settings.landmark_degrees = arguments_.landmark_degrees;
  settings.drift_correction |= arguments_.drift_correction;
  const bool wanted = measurements_ != nullptr || beats_ != nullptr;
  const Measurements measurements =
      wanted || overlay.strain ? measure_wall(tracks, settings, clip.info()) : Measurements{};
  if (wanted) {
    warn_of_gaps(arguments_, settings, measurements);
    if (measurements_ != nullptr) io::write_measurements_csv(*measurements_, measurements);
    if (beats_ != nullptr) io::write_beats_csv(*beats_, measurements);
  } else if (arguments_.drift_correction) {
    print_warning(arguments_.output,
                  "--drift-correction changes only --measurements and --beats, never the tracks");
  }
  if (overlay_ != nullptr)
    engine::write_overlay(*overlay_, clip, tracks, overlay, measurements, settings.frames_per_second);
  plan_.commit();
}

}  // namespace ks::app
