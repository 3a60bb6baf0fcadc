#include "app/cli/commands/track_outputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "app/cli/processor_choice.h"
#include "core/tracking/beat_summary.h"
#include "engine/batch/second_view.h"
#include "engine/batch/track_exports.h"
#include "io/file/input_file.h"
#include "io/file/paths.h"
#include "io/tracks/measurements_writer.h"
#include "io/tracks/report_page.h"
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
  if (settings.view != HeartView::unnamed && measurements.segment_names.front().empty())
    print_warning(arguments.input,
                  "the segments are not named, because a short axis needs a closed wall and an apical view "
                  "an open one");
  if (settings.second_view && !measurements.beats.empty() && measurements.beats.front().planes < 2)
    print_warning(arguments.input,
                  "the second view is not used, because volumes need an open contour named endo");
}

void warn_of_odd_beats(const Arguments& arguments, const Measurements& all) {
  const Beat* beat = all.best_beat();
  if (beat == nullptr) return;
  if (beat->fractional_area_change < 0)
    print_warning(arguments.input,
                  "the cavity is larger at end-systole than at end-diastole; are they swapped?");
  if (beat->axis_mismatch > usual_axis_mismatch)
    print_warning(
        arguments.input,
        fmt::format("the two views' long axes differ by {:.0f}%; check their calibrations and contours",
                    100 * beat->axis_mismatch));
}

// A given beat ends where the next one is found to begin, and not with the clip.
BeatMarks given_beat(int diastole, int systole, const BeatMarks& found) {
  BeatMarks marks{{diastole}, {systole}};
  const auto next = std::ranges::upper_bound(found.end_diastoles, systole);
  if (diastole < systole && next != found.end_diastoles.end()) marks.end_diastoles.push_back(*next);
  return marks;
}

void warn_of_poor_tracks(const Arguments& arguments, const Tracks& tracks, const Measurements& all) {
  if (tracks.scale == 0 || !all.wall || all.frames.empty()) return;
  constexpr std::string_view advice = "much of the wall is flagged; look at the tracks before you use them";
  const FrameRange frames{all.frames.front().frame, all.frames.back().frame};
  if (const auto poor = std::ranges::count(all.beats, Quality::poor, &Beat::quality); poor > 0) {
    print_warning(arguments.input, fmt::format("in {} of {} beats, {}", poor, all.beats.size(), advice));
  } else if (all.beats.empty() && quality_of(tracks, *all.wall, frames, frames.last) == Quality::poor) {
    print_warning(arguments.input, advice);
  }
}

void check_beat_is_tracked(const Arguments& arguments, FrameRange frames) {
  for (const auto& [flag, frame] :
       {std::pair{"--ed", arguments.end_diastole}, {"--es", arguments.end_systole}}) {
    if (frame && !frames.contains(*frame))
      throw Error(fmt::format("{}: {} {} is not among the tracked frames, {} to {}", arguments.input.string(),
                              flag, *frame, frames.first, frames.last));
  }
}

}  // namespace

TrackOutputs::TrackOutputs(const Arguments& arguments)
    : arguments_(arguments),
      plan_({arguments.output, arguments.measurements, arguments.beats, arguments.overlay, arguments.report},
            arguments.inputs()) {
  if (arguments.end_diastole.has_value() != arguments.end_systole.has_value())
    throw UsageError("--ed and --es go together; give both, or neither");
  if (arguments.end_diastole && arguments.end_diastole == arguments.end_systole)
    throw UsageError("--ed and --es must be different frames");
  if (!arguments.report.empty() && io::extension_of(arguments.report) != ".svg")
    throw UsageError(fmt::format("{}: the report is a drawn page; use .svg", arguments.report.string()));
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
  check_beat_is_tracked(arguments_, task.frames);
  open(task.contours);
  Chain chain;
  for (const engine::Recipe& recipe : task.recipes) chain.push_back({recipe.parameters});
  engine::Runner runner(arguments_.threads);
  engine::TrackingTask placed = task;
  placed.recipes = on_quickest_processor(arguments_, task.recipes, clip.info(),
                                         task.frames.last - task.frames.first, point_count(task.contours));
  write(clip, engine::ClipTracker().track(runner, clip, placed), describe(chain), settings, overlay);
}

void TrackOutputs::open(const Contours& contours) {
  if (arguments_.track_format == TrackFormat::rodinia)
    io::naming_file(arguments_.points, [&] { io::check_fits_rodinia(contours); });
  tracks_ = &plan_.open(arguments_.output);
  measurements_ = plan_.open_if_named(arguments_.measurements);
  beats_ = plan_.open_if_named(arguments_.beats);
  overlay_ = plan_.open_if_named(arguments_.overlay);
  report_ = plan_.open_if_named(arguments_.report);
  if (!arguments_.second_view.empty())
    second_view_ =
        engine::measure_second_view(arguments_.second_view, *arguments_.operations, arguments_.threads);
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

void TrackOutputs::apply_flags(MeasureSettings& settings) const {
  if (arguments_.millimetres_per_pixel > 0) settings.millimetres_per_pixel = arguments_.millimetres_per_pixel;
  if (arguments_.frames_per_second > 0) settings.frames_per_second = arguments_.frames_per_second;
  if (arguments_.landmark_degrees != 0) settings.landmark_degrees = arguments_.landmark_degrees;
  settings.drift_correction |= arguments_.drift_correction;
  if (arguments_.heart_view != HeartView::unnamed) settings.view = arguments_.heart_view;
  if (second_view_) settings.second_view = second_view_;
}

void TrackOutputs::write(FrameSource& clip, const Tracks& tracks, const std::string& tracker,
                         MeasureSettings settings, const OverlayOptions& overlay) {
  write_tracks(tracks, clip.info());
  apply_flags(settings);
  if (arguments_.end_diastole && arguments_.end_systole)
    settings.beats = given_beat(*arguments_.end_diastole, *arguments_.end_systole,
                                measure_wall(tracks, {}, clip.info()).marks);
  const Measurements measurements = measure_wall(tracks, settings, clip.info());
  if (!measurements.frames.empty())
    check_beat_is_tracked(arguments_, {measurements.frames.front().frame, measurements.frames.back().frame});
  if (report_ != nullptr)
    io::naming_file(arguments_.input, [&] {
      io::write_report(*report_, clip,
                       {arguments_.input.filename().string(), tracker, tracks, settings, measurements});
    });
  if (measurements_ != nullptr || beats_ != nullptr || report_ != nullptr) {
    warn_of_gaps(arguments_, settings, measurements);
    warn_of_odd_beats(arguments_, measurements);
    if (measurements_ != nullptr) io::write_measurements_csv(*measurements_, measurements);
    if (beats_ != nullptr) io::write_beats_csv(*beats_, measurements);
  } else if (arguments_.drift_correction) {
    print_warning(arguments_.output,
                  "--drift-correction changes only --measurements and --beats, never the tracks");
  } else if (arguments_.end_diastole || arguments_.heart_view != HeartView::unnamed || second_view_) {
    print_warning(arguments_.output,
                  "--ed, --es, --view and --second-view show only in --measurements, --beats and --report");
  }
  if (overlay_ != nullptr)
    engine::write_overlay(*overlay_, clip, tracks, overlay, measurements, settings.frames_per_second);
  plan_.commit();
  warn_of_poor_tracks(arguments_, tracks, measurements);
}

}  // namespace ks::app
