#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "app/cli/commands/commands.h"
#include "app/cli/commands/data_set.h"
#include "app/cli/commands/each_picture.h"
#include "app/cli/commands/process.h"
#include "app/cli/commands/track_outputs.h"
#include "app/cli/models.h"
#include "app/cli/processor_choice.h"
#include "engine/run/variants.h"
#include "io/file/image_folder.h"
#include "io/file/input_file.h"
#include "io/file/paths.h"
#include "io/source/open_source.h"
#include "io/tracks/start_points.h"
#include "io/tracks/tracks_reader.h"
#include "io/video/video_writer.h"
#include "io/workspace/assets.h"
#include "io/workspace/workspace_file.h"

namespace ks::app {
namespace {

namespace fs = std::filesystem;

// As in the window, a saved variant that cannot run here counts as none.
std::string saved_variant(const Workspace& workspace, const Parameters& last) {
  for (const VariantRef& variant : engine::variants_for(last)) {
    if (variant->name == workspace.variant && variant->unavailable_reason().empty()) return variant->name;
  }
  return "";
}

engine::Recipes recipes_of(const Workspace& workspace, const Arguments& arguments) {
  Chain chain = enabled_stages(workspace.document.chain);
  const Parameters& last = chain.back().parameters;
  io::naming_file(arguments.workspace, [&] {
    engine::learn_if_needed(chain.back().parameters, engine::teaching_for(chain, workspace.document),
                            *ShownTraining(arguments.threads));
    if (last.operation().learns_from != MarkSort::none && !last.model())
      throw Error(fmt::format("its {} stage has no examples and no model", last.operation().title));
  });
  try {
    for (const Stage& stage : chain) stage.parameters.check();
  } catch (const UsageError& error) {
    throw Error(fmt::format("{}: {}", arguments.workspace.string(), error.what()));
  }
  const VariantRef variant = first_variant(arguments, last);
  return io::naming_file(arguments.workspace, [&] {
    return engine::recipes_for(chain, variant, workspace.document.convert_to_grey, workspace.cuda_block);
  });
}

// Drops the settings that depend on particular frames, or on the scale, of the workspace's own clip.
void fit_to_other_clip(Document& document, const SourceInfo& clip, const Arguments& arguments) {
  std::size_t corrections = 0;
  for (Contour& contour : document.contours) corrections += std::exchange(contour.corrections, {}).size();
  if (corrections > 0 && arguments.points.empty())
    print_warning(
        arguments.input,
        fmt::format("the workspace's {} corrections are for another clip, and are left out", corrections));
  document.range.reset();
  MeasureSettings& measuring = document.measuring;
  measuring.beats.reset();
  if (std::exchange(measuring.second_view, std::nullopt) && arguments.second_view.empty())
    print_warning(arguments.input, "the workspace's second view is of another clip's heart, and is left out");
  if (clip.frames_per_second > 0) measuring.frames_per_second = 0;
  if (clip.millimetres_per_pixel > 0) measuring.millimetres_per_pixel = 0;
  if (measuring.millimetres_per_pixel > 0 && arguments.millimetres_per_pixel == 0)
    print_warning(arguments.input,
                  "it is measured with the scale of the workspace's own clip; --mm-per-px gives another");
}

// What an input offers to choose. A folder without pictures of its own goes by the first below it.
SourceInfo choices_in(fs::path input, std::optional<int> series) {
  std::error_code missing;
  if (fs::is_directory(input, missing) && io::images_in(input, {}).empty()) {
    if (const std::vector<std::string> below = io::images_below(input); !below.empty())
      input /= below.front();
  }
  return io::open_source_quickly(input, {.series = series}, {})->info();
}

// The workspace's series and channel, as far as another input has any to choose and no flag chooses.
Selection selection_for_other_input(Selection saved, const Arguments& given) {
  const Selection& flags = given.reading.selection;
  const auto drop = [&](std::optional<int>& choice, std::string_view what) {
    if (std::exchange(choice, std::nullopt) > 0)
      print_warning(given.input,
                    fmt::format("it has no {0} to choose, so the workspace's {0} is left out", what));
  };
  try {
    if (saved.series && !flags.series && choices_in(given.input, {}).series_names.size() < 2)
      drop(saved.series, "series");
    if (saved.channel && !flags.channel &&
        choices_in(given.input, flags.series ? flags.series : saved.series).channel_names.size() < 2)
      drop(saved.channel, "channel");
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the input is reported where it is read
  }
  return {saved.series, saved.channel};
}

// Whether `input` is the workspace's own input. If that has moved, the file name decides.
bool is_own_input(const fs::path& input, const fs::path& own) {
  std::error_code missing;
  return fs::exists(own, missing) ? fs::equivalent(input, own, missing) : input.filename() == own.filename();
}

// The window shows the reference's tracks once they are swapped with the chain's own, and so must `run`.
void run_tracking(Arguments arguments, Workspace workspace, bool on_own_input) {
  Document& document = workspace.document;
  const Reference& reference = document.reference;
  const bool swapped = workspace.view.reviews_reference;
  if (swapped && !reference.chain.empty() && reference.chain.back().parameters.operation().tracks_points &&
      reference.file.empty())
    document.chain = reference.chain;
  if (arguments.variant.empty())
    arguments.variant = saved_variant(workspace, enabled_stages(document.chain).back().parameters);
  TrackOutputs outputs(arguments);
  const engine::Recipes recipes = recipes_of(workspace, arguments);
  const std::unique_ptr<FrameSource> clip = arguments.open_input();
  io::naming_file(arguments.input, [&] { engine::check_is_clip(clip->info()); });
  if (swapped && !reference.file.empty()) {
    if (on_own_input && arguments.points.empty()) {
      const Tracks tracks = shifted(io::read_tracks(reference.file, clip->info()), reference.shift);
      if (const std::string doubt = io::doubt_about_tracks(tracks, clip->info()); !doubt.empty())
        print_warning(reference.file, doubt);
      outputs.open(tracks.start);
      outputs.write(*clip, tracks, reference.file.filename().string(), document.measuring,
                    workspace.view.overlay);
      return;
    }
    print_warning(
        arguments.workspace,
        fmt::format(
            "it shows the tracks in {}, which are for its own clip and points; these are tracked anew",
            reference.file.filename().string()));
  }
  if (const std::string_view warning = workspace.tracker_warning(); on_own_input && !warning.empty())
    print_warning(arguments.workspace, warning);
  if (!on_own_input) fit_to_other_clip(document, clip->info(), arguments);
  if (!arguments.points.empty()) {
    const io::StartPoints start = io::read_start_points(arguments.points, clip->info());
    if (!start.warning.empty()) print_warning(arguments.points, start.warning);
    document.contours = start.contours;
  }
  if (document.contours.empty())
    throw Error(fmt::format("{}: it has no points to track; give --points", arguments.workspace.string()));
  io::naming_file(arguments.input, [&] { document.check_fits(clip->info()); });
  outputs.track_and_write(*clip, {recipes, document.contours, document.frames_to_track(clip->info().frames)},
                          document.measuring, workspace.view.overlay);
}

}  // namespace

void run_command(const Arguments& given) {
  const Workspace workspace = io::read_workspace(given.workspace, *given.operations);
  Arguments arguments = given;
  const bool on_own_input = given.input.empty() || is_own_input(given.input, io::input_of(workspace));
  std::error_code missing;
  if (given.input.empty()) arguments.input = io::input_of(workspace);
  if (given.input.empty() && !fs::exists(arguments.input, missing))
    throw Error(fmt::format("{}: its input {} is not there; name it with --input", given.workspace.string(),
                            arguments.input.string()));
  arguments.named_inputs = {io::input_of(workspace), workspace.document.reference.file,
                            workspace.document.known_boxes};
  for (const MarkedPicture& picture : workspace.document.examples)
    arguments.named_inputs.push_back(picture.file);
  arguments.reading = workspace.document.reading;
  if (!on_own_input)
    arguments.reading.selection = selection_for_other_input(arguments.reading.selection, given);
  if (given.reading.selection.series) arguments.reading.selection.series = given.reading.selection.series;
  if (given.reading.selection.channel) arguments.reading.selection.channel = given.reading.selection.channel;

  const Parameters last = enabled_stages(workspace.document.chain).back().parameters;
  if (last.operation().tracks_points) {
    run_tracking(arguments, workspace, on_own_input);
    return;
  }
  if (!given.points.empty() || !given.measurements.empty() || !given.beats.empty() ||
      !given.overlay.empty() || !given.report.empty() || !given.second_view.empty())
    throw UsageError(fmt::format("{}: it does not track, so it takes no points and gives no measurements",
                                 given.workspace.string()));
  if (given.variant.empty()) arguments.variant = saved_variant(workspace, last);
  const bool as_clip = io::is_video_name(given.output);
  const bool as_boxes =
      last.operation().learns_from == MarkSort::boxes && io::extension_of(given.output) == ".csv";
  arguments.frame_is_given = on_own_input && !as_clip && !as_boxes;
  if (arguments.frame_is_given) arguments.frame = workspace.frame;
  if (on_own_input || as_clip || !fs::is_directory(arguments.input, missing) ||
      is_data_set(arguments, last) ||
      (io::extension_of(given.output) == ".csv" && !fs::is_directory(given.output, missing))) {
    process_with(arguments, [&] { return recipes_of(workspace, arguments); }, last);
  } else if (given.output.has_extension() && !fs::is_directory(given.output, missing)) {
    throw UsageError(fmt::format(
        "{}: a folder of pictures gives a folder of results, or a clip; name a folder, or end in .mp4",
        given.output.string()));
  } else {
    write_each_result(arguments, recipes_of(workspace, arguments));
  }
}

}  // namespace ks::app
