#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "app/cli/commands/commands.h"
#include "app/cli/commands/data_set.h"
#include "app/cli/commands/process.h"
#include "app/cli/commands/track_outputs.h"
#include "app/cli/progress.h"
#include "engine/run/variants.h"
#include "io/file/image_folder.h"
#include "io/file/input_file.h"
#include "io/file/paths.h"
#include "io/tracks/start_points.h"
#include "io/video/video_writer.h"
#include "io/workspace/assets.h"
#include "io/workspace/workspace_file.h"

namespace ks::app {
namespace {

namespace fs = std::filesystem;

// As in the window, a saved variant that cannot run here gives way to the fastest. A variant that is named on
// the command line must run.
engine::Recipes recipes_of(const Workspace& workspace, const Arguments& arguments) {
  const Chain chain = enabled_stages(workspace.document.chain);
  const Parameters& last = chain.back().parameters;
  const bool saved_runs =
      std::ranges::count(engine::runnable_variants(last), workspace.variant, &Variant::name) > 0;
  const std::string name = arguments.variant.empty() && saved_runs ? workspace.variant : arguments.variant;
  try {
    for (const Stage& stage : chain) stage.parameters.check();
  } catch (const UsageError& error) {
    throw Error(fmt::format("{}: {}", arguments.workspace.string(), error.what()));
  }
  const VariantRef variant = engine::choose_variant(last, name);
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
  if (clip.frames_per_second > 0) measuring.frames_per_second = 0;
  if (clip.millimetres_per_pixel > 0) measuring.millimetres_per_pixel = 0;
  if (measuring.millimetres_per_pixel > 0 && arguments.millimetres_per_pixel == 0)
    print_warning(arguments.input,
                  "it is measured with the scale of the workspace's own clip; --mm-per-px gives another");
}

// Whether `input` is the workspace's own input. If that has moved, the file name decides.
bool is_own_input(const fs::path& input, const fs::path& own) {
  std::error_code missing;
  return fs::exists(own, missing) ? fs::equivalent(input, own, missing) : input.filename() == own.filename();
}

void run_tracking(const Arguments& arguments, const Workspace& workspace, bool on_own_input) {
  check_track_outputs(arguments);
  const engine::Recipes recipes = recipes_of(workspace, arguments);
  const std::unique_ptr<FrameSource> clip = arguments.open_input();
  io::naming_file(arguments.input, [&] { engine::check_is_clip(clip->info()); });
  Document document = workspace.document;
  if (workspace.view.reviews_reference && document.reference != Reference{})
    print_warning(arguments.workspace,
                  "the window was swapped to the reference, and these are the chain's own tracks");
  if (!on_own_input) fit_to_other_clip(document, clip->info(), arguments);
  if (!arguments.points.empty())
    document.contours = io::read_start_points(arguments.points, clip->info()).contours;
  if (document.contours.empty())
    throw Error(fmt::format("{}: it has no points to track; give --points", arguments.workspace.string()));
  io::naming_file(arguments.input, [&] { document.check_fits(clip->info()); });
  track_and_write(arguments, *clip,
                  {recipes, document.contours, document.frames_to_track(clip->info().frames)},
                  document.measuring, workspace.view.overlay);
}

// The output path for each picture. It keeps the picture's subfolder and name, and the old extension too
// where two names would clash.
std::vector<fs::path> outputs_for(const std::vector<std::string>& pictures, const Arguments& arguments) {
  const char* extension = arguments.values_only ? ".npy" : ".png";
  std::map<fs::path, int> uses;
  for (const std::string& name : pictures) ++uses[fs::path(name).replace_extension()];
  std::vector<fs::path> outputs;
  for (const std::string& name : pictures) {
    const fs::path stem = fs::path(name).replace_extension();
    outputs.push_back(arguments.output / ((uses[stem] > 1 ? name : stem.string()) + extension));
  }
  return outputs;
}

void run_on_each(const Arguments& arguments, const engine::Recipes& recipes) {
  const fs::path inside =
      fs::weakly_canonical(fs::absolute(arguments.output)).lexically_relative(fs::canonical(arguments.input));
  if (!inside.empty() && *inside.begin() != "..")
    throw UsageError(fmt::format("{}: the results would lie among their inputs; choose a folder outside {}",
                                 arguments.output.string(), arguments.input.string()));
  const std::vector<std::string> pictures = io::images_below(arguments.input);
  if (pictures.empty()) throw Error(fmt::format("{}: it holds no pictures", arguments.input.string()));
  const std::vector<fs::path> outputs = outputs_for(pictures, arguments);
  Progress progress(pictures.size(), "images");
  std::size_t failures = 0;
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    Arguments one = arguments;
    one.input = arguments.input / pictures[i];
    one.output = outputs[i];
    io::make_folder(one.output.parent_path());
    try {
      process_with(one, [&] { return recipes; }, recipes.back().parameters);
    } catch (const Error& error) {
      progress.clear();
      print_problem(std::string("left out: ") + error.what());
      ++failures;
    }
    progress.show(i + 1);
  }
  if (failures > 0)
    throw Error(fmt::format("{}: {} of {} pictures written; mend or remove those named above",
                            arguments.output.string(), pictures.size() - failures, pictures.size()));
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
  for (const fs::path& output : {given.output, given.measurements, given.beats, given.overlay}) {
    for (const fs::path& kept : {given.workspace, io::input_of(workspace), workspace.document.reference.file})
      io::refuse_to_replace(kept, output);
  }
  arguments.reading = workspace.document.reading;

  const Parameters last = enabled_stages(workspace.document.chain).back().parameters;
  if (last.operation().tracks_points) {
    run_tracking(arguments, workspace, on_own_input);
    return;
  }
  if (!given.points.empty() || !given.measurements.empty() || !given.beats.empty() || !given.overlay.empty())
    throw UsageError(fmt::format("{}: it does not track, so it takes no points and gives no measurements",
                                 given.workspace.string()));
  const bool as_clip = io::is_video_name(given.output);
  if (on_own_input && !as_clip) arguments.frame = workspace.frame;
  if (on_own_input || as_clip || !fs::is_directory(arguments.input, missing) ||
      is_data_set(arguments, last)) {
    process_with(arguments, [&] { return recipes_of(workspace, arguments); }, last);
  } else if (given.output.has_extension() && !fs::is_directory(given.output, missing)) {
    throw UsageError(fmt::format(
        "{}: a folder of pictures gives a folder of results, or a clip; name a folder, or end in .mp4",
        given.output.string()));
  } else {
    run_on_each(arguments, recipes_of(workspace, arguments));
  }
}

}  // namespace ks::app
