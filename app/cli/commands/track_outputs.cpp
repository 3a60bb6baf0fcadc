#include "app/cli/commands/track_outputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <list>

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

void check_track_outputs(const Arguments& arguments) {
  constexpr std::array<std::string_view, 6> not_text{".png", ".jpg", ".jpeg", ".npy", ".avi", ".mp4"};
  std::vector<std::filesystem::path> taken;
  for (const std::filesystem::path* path :
       {&arguments.output, &arguments.measurements, &arguments.beats, &arguments.overlay}) {
    if (path->empty()) continue;
    io::refuse_to_replace(arguments.input, *path);
    io::refuse_to_replace(arguments.points, *path);
    std::error_code unresolved;
    const std::filesystem::path target =
        std::filesystem::weakly_canonical(std::filesystem::absolute(*path), unresolved);
    if (!unresolved && std::ranges::count(taken, target) > 0 &&
        !std::filesystem::is_other(target, unresolved))
      throw UsageError(fmt::format("{}: two outputs have this name; give each its own", path->string()));
    taken.push_back(target);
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

void track_and_write(const Arguments& arguments, FrameSource& clip, const engine::TrackingTask& task,
                     MeasureSettings settings, const OverlayOptions& overlay) {
  if (arguments.rodinia_format)
    io::naming_file(arguments.points, [&] { io::check_fits_rodinia(task.contours); });
  std::list<io::OutputFile> files;  // opened first, so that a wrong path costs no tracking
  const auto open = [&](const std::filesystem::path& path) {
    return path.empty() ? nullptr : &files.emplace_back(path);
  };
  io::OutputFile& output = files.emplace_back(arguments.output);
  io::OutputFile* measurements_file = open(arguments.measurements);
  io::OutputFile* beats_file = open(arguments.beats);
  io::OutputFile* overlay_file = open(arguments.overlay);

  engine::Runner runner(arguments.threads);
  const Tracks tracks = engine::ClipTracker().track(runner, clip, task);
  if (arguments.rodinia_format) {
    io::write_tracks_rodinia(output, tracks, clip.info().frames);
  } else {
    io::write_tracks_csv(output, tracks);
  }

  if (arguments.millimetres_per_pixel > 0) settings.millimetres_per_pixel = arguments.millimetres_per_pixel;
  if (arguments.frames_per_second > 0) settings.frames_per_second = arguments.frames_per_second;
  if (arguments.landmark_degrees != 0) settings.landmark_degrees = arguments.landmark_degrees;
  settings.drift_correction |= arguments.drift_correction;
  const bool wanted = measurements_file != nullptr || beats_file != nullptr;
  const Measurements measurements =
      wanted || overlay.strain ? measure_wall(tracks, settings, clip.info()) : Measurements{};
  if (wanted) {
    warn_of_gaps(arguments, settings, measurements);
    if (measurements_file != nullptr) io::write_measurements_csv(*measurements_file, measurements);
    if (beats_file != nullptr) io::write_beats_csv(*beats_file, measurements);
  } else if (arguments.drift_correction) {
    print_warning(arguments.output,
                  "--drift-correction changes only --measurements and --beats, never the tracks");
  }
  if (overlay_file != nullptr)
    engine::write_overlay(*overlay_file, clip, tracks, overlay, measurements, settings.frames_per_second);
  for (io::OutputFile& file : files) file.commit();
}

}  // namespace ks::app
