#include "app/session/open_files.h"

#include <fmt/format.h>

#include <utility>

#include "engine/batch/second_view.h"
#include "io/file/input_file.h"
#include "io/file/paths.h"
#include "io/kernels/kernel_files.h"
#include "io/learning/boxes_file.h"
#include "io/learning/scribbles.h"
#include "io/results/benchmark_file.h"
#include "io/source/adjusted_source.h"
#include "io/source/open_source.h"
#include "io/tracks/other_tools.h"
#include "io/tracks/tracks_reader.h"
#include "io/workspace/assets.h"
#include "io/workspace/exercise_file.h"
#include "io/workspace/lesson_file.h"
#include "io/workspace/model_file.h"
#include "io/workspace/workspace_file.h"
#include "platform/paths.h"

namespace ks::app {
namespace {

using ui::FileKind;

FileKind kind_by_extension(const std::filesystem::path& path) {
  const std::string extension = io::extension_of(path);
  if (extension == ".csv" || extension == ".tsv" || extension == ".txt" || extension == ".roi" ||
      extension == ".zip")
    return FileKind::points;
  if (extension == io::workspace_extension) return FileKind::workspace;
  if (extension == io::lesson_extension) return FileKind::lesson;
  if (extension == io::kernel_extension) return FileKind::kernel;
  if (extension == io::exercise_extension) return FileKind::exercise;
  if (extension == io::model_extension) return FileKind::model;
  if (extension == ".npy") return FileKind::reference;
  return extension == ".json" ? FileKind::benchmark : FileKind::any;
}

std::filesystem::path& place_for(FilesToOpen& files, FileKind kind) {
  if (kind == FileKind::points) return files.points;
  if (kind == FileKind::benchmark) return files.benchmark;
  if (kind == FileKind::reference) return files.reference;
  if (kind == FileKind::workspace) return files.workspace;
  if (kind == FileKind::kernel) return files.kernel;
  if (kind == FileKind::exercise) return files.exercise;
  if (kind == FileKind::second_view) return files.second_view;
  if (kind == FileKind::model) return files.model;
  if (kind == FileKind::scribbles) return files.scribbles;
  if (kind == FileKind::boxes) return files.boxes;
  if (kind == FileKind::known_boxes) return files.known_boxes;
  return kind == FileKind::lesson ? files.lesson : files.source;
}

void read_points(OpenedFiles& opened, const SourceInfo& clip) {
  const std::filesystem::path path = opened.asked.points;
  if (clip.frames < 2)
    throw Error(fmt::format("{}: start points need a clip; open that first", path.string()));
  if (io::naming_file(path, [&] { return io::holds_tracks(io::read_point_file(path)); })) {
    opened.asked.reference = std::exchange(opened.asked.points, {});
  } else {
    opened.points = io::read_start_points(path, clip);
    if (!opened.points->warning.empty())
      opened.warnings.push_back(fmt::format("{}: {}", path.filename().string(), opened.points->warning));
  }
}

// Finds the picture to open in its folder. A folder that is gone, or no longer holds the picture, is
// forgotten.
ui::PlaceInFolder place_in_folder(FilesToOpen& files, const std::stop_token& stop) {
  std::error_code missing;
  if (!std::filesystem::is_directory(files.folder, missing)) files.folder.clear();
  if (files.folder.empty() && !files.step) return {};
  const auto look_up = [&](std::shared_ptr<const FolderListing> known) {
    files.listing = FolderListing::of(files.source, files.folder, std::move(known), stop);
    return files.listing->place_after(files.source, files.step.value_or(0));
  };
  const bool had_listing = files.listing != nullptr;
  std::optional<ui::PlaceInFolder> place = look_up(files.listing);
  // A change in a subfolder shows only here.
  if (had_listing && (!place || !std::filesystem::exists(files.listing->root / place->name, missing)))
    place = look_up(nullptr);
  if (!place && files.step)
    throw Error(fmt::format("{} {} picture", no_further_picture, *files.step > 0 ? "later" : "earlier"));
  files.step.reset();
  if (!place) {
    files.folder.clear();
    return {};
  }
  files.source = files.listing->root / place->name;
  return *place;
}

// A folder whose pictures do not all make one clip opens at its first, from which the user can step through
// the others.
void open_input(OpenedFiles& opened, const std::stop_token& stop) {
  FilesToOpen& files = opened.asked;
  std::error_code missing;
  if (files.setup || !std::filesystem::is_directory(files.source, missing)) {
    opened.place = place_in_folder(files, stop);
    opened.source = io::open_source_quickly(files.source, files.reading.selection, stop);
    return;
  }
  files.listing = FolderListing::of({}, files.source, nullptr, stop);
  const std::vector<std::string>& pictures = files.listing->names;
  try {
    opened.source = io::open_source_quickly(files.source, files.reading.selection, stop);
    const SourceInfo& clip = opened.source->info();
    if (clip.frames >= std::ssize(pictures) || (!clip.series_names.empty() && clip.format.ends_with("DICOM")))
      return;
  } catch (const Error&) {
    if (pictures.empty()) throw;
  }
  files.folder = files.source;
  files.source /= pictures.front();
  opened.source = io::open_source_quickly(files.source, files.reading.selection, stop);
  opened.place = {pictures.front(), 0, pictures.size()};
}

// Checks the document against the clip, and reads its reference file. An unreadable reference is only a
// warning, since the rest of the work is still worth having.
void fit_setup(OpenedFiles& opened, Workspace& setup, const SourceInfo& clip) {
  Document& document = setup.document;
  io::naming_file(opened.asked.source, [&] { document.check_fits(clip); });
  // The marks on an input that has moved go with it.
  for (MarkedPicture& picture : document.examples) {
    if (picture.file == platform::resolved(io::input_of(setup)))
      picture.file = platform::resolved(opened.asked.source);
  }
  if (const std::string_view warning = setup.tracker_warning(); !warning.empty())
    opened.warnings.push_back(fmt::format("{}: {}", opened.asked.name(), warning));
  try {
    if (!document.reference.file.empty()) opened.reference = read_reference(document.reference.file, clip);
  } catch (const Error& error) {
    opened.warnings.push_back(fmt::format("The comparison is left out: {}", error.what()));
    document.reference = {};
  }
}

void read_kernel_and_exercise(OpenedFiles& opened, const Registry& operations) {
  FilesToOpen& asked = opened.asked;
  if (!asked.kernel.empty()) opened.kernel = io::read_kernel(asked.kernel);
  if (asked.exercise.empty()) return;
  const workbench::Exercise exercise = io::read_exercise(asked.exercise, operations);
  if (!opened.kernel) opened.kernel = exercise.starter;
  opened.kernel->exercise = exercise.starter.exercise;
  if (asked.source.empty()) asked.source = exercise.picture;
}

// Boxes bring their first picture with them, unless one of theirs is open.
void read_boxes_and_model(OpenedFiles& opened, const std::optional<ui::OpenedFile>& current) {
  FilesToOpen& asked = opened.asked;
  if (!asked.points.empty() && io::holds_boxes(asked.points)) asked.boxes = std::exchange(asked.points, {});
  if (!asked.known_boxes.empty()) io::read_boxes(asked.known_boxes);
  if (!asked.model.empty()) {
    opened.model = io::read_model(asked.model);
    if (!opened.model->texture) io::check_model_suits(*opened.model, MarkSort::boxes);
  }
  if (asked.boxes.empty()) return;
  const Examples& boxes = opened.boxes.emplace(io::read_boxes(asked.boxes));
  if (asked.source.empty() &&
      (!current || std::ranges::count(boxes, current->resolved_path, &MarkedPicture::file) == 0))
    asked.source = boxes.front().file;
}

void read_strokes(OpenedFiles& opened, const SourceInfo& clip) {
  const std::filesystem::path& path = opened.asked.scribbles;
  if (path.empty()) return;
  const io::Scribbles scribbles = io::read_scribbles(path, clip);
  opened.strokes = io::naming_file(
      path, [&] { return strokes_of(scribbles.labels.pixels(), {1.0 * clip.crop.x, 1.0 * clip.crop.y}); });
  if (!scribbles.warning.empty())
    opened.warnings.push_back(fmt::format("{}: {}", path.filename().string(), scribbles.warning));
}

void read_other_files(OpenedFiles& opened, const Registry& operations, const std::stop_token& stop) {
  const FilesToOpen& asked = opened.asked;
  if (!asked.benchmark.empty()) opened.benchmark = io::read_benchmark(asked.benchmark);
  if (!asked.lesson.empty()) {
    opened.lesson_hash = io::content_hash(asked.lesson);
    opened.lesson = io::read_lesson(asked.lesson, operations);
  }
  if (!asked.second_view.empty())
    opened.second_view = engine::measure_second_view(asked.second_view, operations, 0, stop);
}

// Flags override how a workspace reads its input.
void merge_reading(FilesToOpen& asked, Workspace& setup) {
  Document& document = setup.document;
  if (asked.reading.levels) document.reading.levels = asked.reading.levels;
  if (asked.reading.crop) document.set_crop(asked.reading.crop);
  if (asked.reading.selection.series) document.reading.selection.series = asked.reading.selection.series;
  if (asked.reading.selection.channel) document.reading.selection.channel = asked.reading.selection.channel;
  asked.reading = document.reading;
  asked.folder = setup.folder;
}

}  // namespace

std::string FilesToOpen::name() const {
  for (const std::filesystem::path& path : {workspace, lesson, exercise, kernel, source, points, reference,
                                            benchmark, second_view, model, boxes, known_boxes, scribbles}) {
    if (!path.empty()) return (path.has_filename() ? path : path.parent_path()).filename().string();
  }
  return setup ? io::input_of(*setup).filename().string() : "";
}

// Points belong to their own clip, so a later input drops the earlier points.
FilesToOpen FilesToOpen::joined_by(FilesToOpen later) const {
  if (later.benchmark.empty()) later.benchmark = benchmark;
  if (!later.exercise.empty()) return later;
  if (later.kernel.empty() && later.workspace.empty() && later.lesson.empty() && !later.setup)
    later.kernel = kernel;
  if (!later.source.empty() || !later.workspace.empty() || !later.lesson.empty() || later.setup) return later;
  FilesToOpen joined = *this;
  joined.benchmark = later.benchmark;
  joined.kernel = later.kernel;
  for (const auto part :
       {&FilesToOpen::points, &FilesToOpen::reference, &FilesToOpen::second_view, &FilesToOpen::model,
        &FilesToOpen::boxes, &FilesToOpen::known_boxes, &FilesToOpen::scribbles}) {
    if (!(later.*part).empty()) joined.*part = later.*part;
  }
  return joined;
}

FilesToOpen sort_by_kind(const ui::OpenFiles& files) {
  FilesToOpen sorted;
  for (const std::filesystem::path& path : files.paths) {
    const FileKind kind = files.kind == FileKind::any ? kind_by_extension(path) : files.kind;
    // Start points, and tracks to compare with, may come together.
    const bool second_table = kind == FileKind::points && !sorted.points.empty();
    std::filesystem::path& place = place_for(sorted, second_table ? FileKind::reference : kind);
    if (!place.empty())
      throw Error("one picture or clip can be open at a time; drop one, with its start points if you like");
    place = path;
    if (second_table &&
        io::naming_file(sorted.points, [&] { return io::holds_tracks(io::read_point_file(sorted.points)); }))
      std::swap(sorted.points, sorted.reference);
  }
  return sorted;
}

OpenedFiles open_files(const FilesToOpen& files, const std::optional<ui::OpenedFile>& current,
                       const Registry& operations, const std::stop_token& stop) {
  OpenedFiles opened{files};
  FilesToOpen& asked = opened.asked;
  if (!asked.workspace.empty()) {
    opened.workspace_hash = io::content_hash(asked.workspace);
    asked.setup = io::read_workspace(asked.workspace, operations);
  }
  if (asked.setup && asked.source.empty()) {
    asked.source = io::input_of(*asked.setup);
    std::error_code unreadable;
    opened.source_is_missing = !std::filesystem::exists(asked.source, unreadable);
    if (opened.source_is_missing) return opened;
  }
  read_kernel_and_exercise(opened, operations);
  read_boxes_and_model(opened, current);
  SourceInfo clip;
  if (current) clip = current->info;
  if (asked.setup) merge_reading(asked, *asked.setup);
  const bool keeps =
      asked.is_lesson_step && current && current->path == asked.source && current->reading == asked.reading;
  if (!asked.source.empty() && !keeps) {
    open_input(opened, stop);
    clip = io::naming_file(asked.source,
                           [&] { return io::with_options(*opened.source, asked.reading)->info(); });
    if (!clip.warnings.empty())
      opened.warnings.push_back(
          fmt::format("{}: {}", asked.source.filename().string(), fmt::join(clip.warnings, "; ")));
  }
  if (asked.setup) fit_setup(opened, *asked.setup, clip);
  if (!asked.points.empty()) read_points(opened, clip);
  if (!asked.reference.empty()) opened.reference = read_reference(asked.reference, clip);
  if (opened.reference && !opened.reference->warning.empty())
    opened.warnings.push_back(
        fmt::format("{}: {}", opened.reference->path.filename().string(), opened.reference->warning));
  read_strokes(opened, clip);
  read_other_files(opened, operations, stop);
  return opened;
}

}  // namespace ks::app
