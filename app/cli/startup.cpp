#include "app/cli/startup.h"

#include <future>

#include "core/base/error.h"
#include "engine/run/variants.h"
#include "io/kernels/kernel_files.h"
#include "io/learning/boxes_file.h"
#include "io/workspace/assets.h"
#include "io/workspace/model_file.h"
#include "platform/folders.h"
#include "workbench/run/operation.h"

namespace ks::app {
namespace {

OperationRef first_operation(const Arguments& arguments) {
  if (arguments.operation.empty() && !arguments.points.empty()) return arguments.operations->find("track");
  const bool any = arguments.operation.empty() && arguments.fields.empty() && arguments.scribbles.empty();
  return any && arguments.input.empty() ? arguments.operations->find(io::samples().front().operation)
                                        : arguments.chosen_operations().front();
}

void check_usage(const Arguments& arguments) {
  const Parameters given = arguments.parameters_for(first_operation(arguments));
  if (!arguments.variant.empty()) engine::choose_variant(given, arguments.variant);
}

bool names_no_work(const Arguments& arguments) {
  const auto is_unnamed = [](const std::filesystem::path& file) { return file.empty(); };
  return std::ranges::all_of(arguments.inputs(), is_unnamed) && arguments.operation.empty() &&
         arguments.fields.empty() && arguments.variant.empty() && !arguments.camera &&
         arguments.reading == SourceOptions{} && !arguments.captures_window() && !arguments.time_window;
}

// Applies the flags, which override what the files have set. A workspace keeps its operation unless one is
// named.
void override_controls(ui::Controls& controls, const Arguments& arguments, const OperationRef& operation) {
  if (operation != nullptr) {
    if (controls.shown().handle() != operation) controls.end_with(operation);
    Parameters& parameters = controls.document.chain.at(controls.shown_stage()).parameters;
    arguments.apply_fields(parameters);

    if (!arguments.model().empty()) erase_marks(controls.document.examples, operation->learns_from);
  }
  if (!arguments.variant.empty()) controls.variant = arguments.variant;
  if (arguments.cuda_block != Size{}) controls.cuda_block = arguments.cuda_block;
  controls.document.convert_to_grey |= arguments.grey;
  if (arguments.frame > 0) controls.frame = arguments.frame;
  controls.shows_start_page = controls.preferences.show_start_page && names_no_work(arguments);
}

bool names_gpu_variant(const Arguments& arguments) {
  return !arguments.variant.empty() &&
         engine::find_variant(*first_operation(arguments), arguments.variant)->backend.on_gpu;
}

bool names_its_operation(const FilesToOpen& files) {
  return !files.boxes.empty() || !files.model.empty() || !files.workspace.empty() || !files.kernel.empty() ||
         !files.exercise.empty();
}

// The files that the command line names, with a bundled sample if they bring no picture.
FilesToOpen files_for(const Arguments& arguments) {
  FilesToOpen files = arguments.input.empty() ? FilesToOpen{} : sort_by_kind({{arguments.input}});
  if (!arguments.kernel.empty()) files.kernel = arguments.kernel;
  if (!files.points.empty() && io::holds_boxes(files.points)) files.boxes = std::exchange(files.points, {});
  if (!files.model.empty())
    files.source =
        io::asset(io::sample_for(io::read_model(files.model)->texture ? "texture" : "detect").file);
  if (files.source.empty() && files.workspace.empty() && files.exercise.empty() && !files.kernel.empty())
    files.source = io::asset(workbench::make_kernel_operation(io::read_kernel(files.kernel))->needs_grey
                                 ? "samples/camera.png"
                                 : "samples/chelsea.png");
  if (files.source.empty() && !names_its_operation(files)) {
    const io::Sample& sample =
        io::sample_for(files.points.empty() ? first_operation(arguments)->name : "track");
    files.source = io::asset(sample.file);
    if (files.points.empty() && !sample.points.empty()) files.points = io::asset(sample.points);
  }
  if (!arguments.points.empty()) files.points = arguments.points;
  files.reading = arguments.reading;
  files.scribbles = arguments.scribbles;
  if (arguments.frame_is_given) files.frame = arguments.frame;
  return files;
}

StartupRequest prepare(const Arguments& arguments, const std::stop_token& stop) {
  const FilesToOpen files = files_for(arguments);
  const bool keeps_operation =
      names_its_operation(files) && arguments.operation.empty() && arguments.fields.empty();
  const OperationRef operation = keeps_operation ? nullptr : first_operation(arguments);
  OpenedFiles opened = open_files(files, std::nullopt, *arguments.operations, stop);
  if (opened.source) arguments.check_source(opened.asked.source, opened.source->info());
  if (opened.points && operation && operation->tracks_points) {
    const std::string unused = opened.points->unused_constants(arguments.parameters_for(operation));
    if (!unused.empty()) print_warning(files.points, unused);
  }
  return {
      std::move(opened),
      [arguments, operation](ui::Controls& controls) { override_controls(controls, arguments, operation); },
      names_gpu_variant(arguments), arguments.camera};
}

// An unattended window, for a screenshot, a figure or a timing, leaves the user's own files alone.
UserFolders user_folders(const Arguments& arguments) {
  if (arguments.captures_window() || arguments.time_window) return {};
  return {platform::config_folder(), platform::state_folder()};
}

// Reads the startup files. Returns nothing if reading is slow, so that the window can open without waiting.
std::optional<StartupRequest> prepare_if_quick(const Arguments& arguments) {
  check_usage(arguments);
  const std::stop_source too_slow;
  std::future<StartupRequest> startup =
      std::async(std::launch::async, prepare, arguments, too_slow.get_token());
  if (arguments.captures_window() ||
      startup.wait_for(std::chrono::milliseconds(150)) == std::future_status::ready) {
    return startup.get();
  }
  too_slow.request_stop();
  try {
    return startup.get();
  } catch (const Cancelled&) {
    return std::nullopt;
  }
}

}  // namespace

std::unique_ptr<Application> open_window(const Arguments& arguments) {
  const std::optional<StartupRequest> startup = prepare_if_quick(arguments);
  auto application = std::make_unique<Application>(
      WindowOptions{arguments.window_size, !arguments.host_copy, arguments.threads, user_folders(arguments)});
  if (startup) {
    application->session().start(*startup);
  } else {
    application->session().start_later(
        arguments.input, [arguments](const std::stop_token& stop) { return prepare(arguments, stop); });
  }
  return application;
}

}  // namespace ks::app
