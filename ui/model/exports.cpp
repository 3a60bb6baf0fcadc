#include "ui/model/exports.h"

#include "core/results/descriptor_files.h"
#include "ui/model/marking.h"

namespace ks::ui {
namespace {

bool always(const Scene& /*scene*/) {
  return true;
}
bool tracking(const Scene& scene) {
  return scene.controls.tracking();
}
bool on_pictures(const Scene& scene) {
  return !tracking(scene);
}
bool has_result(const Scene& scene) {
  return scene.shown && scene.shown->problem.empty();
}
bool has_tracks(const Scene& scene) {
  return !scene.tracking.running && !scene.tracking.failed && !scene.reviewed().frames.empty();
}
bool has_details(const Scene& scene) {
  const std::optional<Shown>& shown = scene.shown;
  return on_pictures(scene) && (!shown || !shown->problem.empty() || shown->kind->has_table());
}
template <MarkSort sort>
bool learns_from(const Scene& scene) {
  return scene.controls.shown().operation().learns_from == sort;
}
// After training has failed or been stopped, the model is not that of the examples.
bool has_model(const Scene& scene) {
  return scene.controls.shown().model() && !scene.training.progress && !scene.training.stopped &&
         scene.training.problem.empty();
}

}  // namespace

std::span<const ExportChoice> export_choices() {
  using enum ExportKind;
  constexpr std::string_view pictures = ".png .jpg .jpeg ";
  constexpr std::string_view clips = ".mp4 .avi ";
  constexpr std::string_view table = ".csv ";
  static const std::vector<ExportChoice> all{
      {picture, "Picture", "result.png", pictures, always, has_result},
      {picture_with_overlays, "Picture with overlays", "view.png", pictures, always,
       [](const Scene& scene) {
         return has_result(scene) && !(tracking(scene) && (scene.tracking.running || scene.tracking.failed));
       }},
      {values, "Values", "values.npy", ".npy ", on_pictures, has_result},
      {descriptors, "The folder's descriptors", "descriptors.csv", ".csv .npy ",
       [](const Scene& scene) { return scene.controls.shown().gives_descriptor(); },
       [](const Scene& scene) { return has_result(scene) && scene.file && !scene.file->data_set.empty(); }},
      {clip, "Processed clip", "result.mp4", clips,
       [](const Scene& scene) { return on_pictures(scene) && scene.is_clip(); }, has_result},
      {details, "The result's plot", "plot.csv", table, has_details, has_result},
      {found_boxes, "Found boxes", "found.csv", table, learns_from<MarkSort::boxes>,
       [](const Scene& scene) {
         return has_result(scene) && scene.controls.shown().model() && !scene.training.progress;
       }},
      {own_boxes, "Your boxes", "boxes.csv", table, learns_from<MarkSort::boxes>,
       [](const Scene& scene) { return object_count(scene.controls.document.examples) > 0; }},
      {scribbles, "Your strokes", "scribbles.png", ".png ", learns_from<MarkSort::strokes>,
       [](const Scene& scene) { return !marks_on(scene, scene.controls.document).strokes.empty(); }},
      {model, "Model", "model.ksmodel", ".ksmodel ",
       [](const Scene& scene) { return !learns_from<MarkSort::none>(scene); }, has_model},
      {precision, "Precision and recall", "precision.csv", table, learns_from<MarkSort::boxes>,
       [](const Scene& scene) { return scene.evaluation.curve && !scene.evaluation.progress; }},
      {classification, "Classified pictures", "classes.csv", table,
       [](const Scene& scene) { return scene.controls.shown().gives_descriptor(); },
       [](const Scene& scene) { return scene.evaluation.validation && !scene.evaluation.progress; }},
      {start_points, "Start points", "points.csv", table, tracking,
       [](const Scene& scene) { return !scene.controls.document.contours.empty(); }},
      {tracks, "Tracks", "tracks.csv", table, tracking, has_tracks},
      {napari, "Tracks for napari", "napari.csv", table, tracking, has_tracks},
      {deeplabcut, "Tracks for DeepLabCut", "deeplabcut.csv", table, tracking, has_tracks},
      {rodinia, "Tracks for Rodinia", "result.txt", ".txt ", tracking, has_tracks},
      {scores, "Mean scores", "scores.csv", table, tracking, has_tracks},
      {measurements, "Measurements", "measurements.csv", table, tracking, has_tracks},
      {beats, "Beats", "beats.csv", table, tracking, has_tracks},
      {report, "Report", "report.svg", ".svg ", tracking,
       [](const Scene& scene) { return has_tracks(scene) && !scene.review.measurements.beats.empty(); }},
      {distances, "Distances", "distances.csv", table, tracking,
       [](const Scene& scene) { return has_tracks(scene) && !scene.tracking.distances.empty(); }},
      {overlay_clip, "Clip with contours", "overlay.mp4", clips, tracking, has_tracks},
      {runs, "Timings", "timings.csv", table, always, [](const Scene& scene) { return !scene.runs.empty(); }},
      {comparison, "Comparison of variants", "comparison.csv", table, always,
       [](const Scene& scene) { return scene.comparison.report.has_value(); }},
      {sweep, "Sweep", "sweep.csv", table,
       [](const Scene& scene) { return !scene.sweep.cells.empty() || !scene.block_sweep.trials.empty(); },
       [](const Scene& scene) { return !scene.sweep.running && !scene.block_sweep.running; }},
  };
  return all;
}

const ExportChoice& export_choice(ExportKind kind) {
  return *std::ranges::find(export_choices(), kind, &ExportChoice::kind);
}

std::vector<std::filesystem::path> exported_files(ExportKind kind, const std::filesystem::path& path) {
  return kind == ExportKind::descriptors ? descriptor_files(path) : std::vector{path};
}

}  // namespace ks::ui
