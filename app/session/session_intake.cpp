// How files that have been read become the session's state.
#include <fmt/format.h>

#include "app/session/session.h"
#include "core/operations/track.h"
#include "io/file/input_file.h"
#include "io/source/adjusted_source.h"
#include "io/workspace/assets.h"

namespace ks::app {

void Session::sync_reading() {
  const SourceOptions& wanted = scene_.controls.document.reading;
  if (!scene_.file || (source_ && scene_.file->reading == wanted)) return;
  source_ = io::with_options(*whole_source_, wanted);
  if (scene_.file->reading.crop != wanted.crop) scene_.shown.reset();
  scene_.file->info = source_->info();
  scene_.file->reading = wanted;
  tracking_.set_clip(source_->clone());
  review_.set_clip(source_->clone());
  sweep_.set_source(source_->clone());
  comparison_.forget_blocks();
}

void Session::take_source(const FilesToOpen& files, std::shared_ptr<FrameSource> source,
                          ui::PlaceInFolder place) {
  io::naming_file(files.source, [&] { display_.check_fits(source->info().size); });
  std::error_code missing;
  scene_.file = {files.source,
                 source->info(),
                 {},
                 files.folder,
                 std::filesystem::is_directory(files.source, missing) ? files.source : files.folder,
                 std::move(place)};
  scene_.shown.reset();
  scene_.points_file.clear();
  whole_source_ = std::move(source);
  source_.reset();
  reference_files_.clear();
  history_ = {};
  ui::Controls& controls = scene_.controls;
  controls.document.forget_clip();
  controls.document.reading = files.reading;
  sync_reading();
  controls.keep_within(scene_.frames());
  controls.view.forget_picture();
  controls.frame = 0;
  controls.playing = false;
}

void Session::take_points(const io::StartPoints& points, const std::filesystem::path& path) {
  ui::Controls& controls = scene_.controls;
  if (!controls.tracking()) controls.end_with(track_operation());
  Parameters& tracker = controls.document.chain.at(controls.shown_stage()).parameters;
  points.apply_constants(tracker);
  controls.document.contours = points.contours;
  controls.document.rings.reset();
  controls.frame = points.contours.front().frame;
  scene_.points_file = path;
  keeper_.note_points_saved();
}

void Session::take_reference(std::shared_ptr<const ReferenceFile> reference) {
  ui::Controls& controls = scene_.controls;
  controls.document.reference = {.file = reference->path};
  if (reference->tracks) {
    controls.view.plot_tab = PlotTab::distance;
    if (controls.document.contours.empty()) {
      take_points({reference->tracks->start}, {});
      // The distance is to be between the trackers, so the other's corrections are not ours.
      for (Contour& contour : controls.document.contours) contour.corrections.clear();
      keeper_.note_points_saved();
    } else if (!controls.tracking()) {
      controls.end_with(track_operation());
    }
  }
  reference_files_[reference->path] = std::move(reference);
}

void Session::note_origin(const FilesToOpen& files) {
  io::set_input(scene_.controls, files.source);
  scene_.controls.folder = files.folder;
  files.setup ? keeper_.note_saved(files.workspace) : keeper_.note_new_input();
  if (files.is_lesson_step) return;
  if (!files.workspace.empty() || scene_.controls.sample.empty())
    keeper_.note_opened(files.workspace.empty() ? files.source : files.workspace);
  if (files.setup) scene_.lesson.reset();
}

void Session::take_in(OpenedFiles files) {
  ui::Controls& controls = scene_.controls;
  const FilesToOpen& asked = files.asked;
  const bool afresh = files.source || asked.setup;
  if (files.source) take_source(asked, std::move(files.source), std::move(files.place));
  if (!afresh && (files.points || files.reference)) history_.record(controls.document);
  if (afresh || files.points || files.reference) scene_.notice.reset();
  if (asked.setup) {
    static_cast<Workspace&>(controls) = *asked.setup;
    controls.playing = controls.repeat = false;
    history_ = {};
    scene_.points_file.clear();
  }
  if (afresh) note_origin(asked);
  if (files.points) take_points(*files.points, asked.points);
  if (files.points && asked.setup) controls.frame = asked.setup->frame;
  if (files.reference && asked.reference.empty()) {
    reference_files_[files.reference->path] = files.reference;
  } else if (files.reference) {
    take_reference(files.reference);
  }
  if (files.benchmark) {
    comparison_.show_saved(std::move(*files.benchmark), "Saved benchmark");
    controls.view.plot_tab = PlotTab::variants;
    controls.preferences.show_plots = true;
  }
  if (files.lesson) {
    scene_.lesson = {std::move(*files.lesson)};
    keeper_.note_saved({});
    handle(ui::GoToStep{0});
  }
  if (!files.warnings.empty()) scene_.notice = {fmt::format("{}", fmt::join(files.warnings, "\n")), false};
}

}  // namespace ks::app
