#include "app/session/jobs/export_job.h"

#include <fmt/core.h>

#include "core/paint/view_painter.h"
#include "core/tracking/track_painter.h"
#include "engine/batch/chain_exports.h"
#include "engine/batch/data_set.h"
#include "engine/batch/track_exports.h"
#include "io/file/output_plan.h"
#include "io/learning/boxes_file.h"
#include "io/learning/reports.h"
#include "io/results/figure_writer.h"
#include "io/results/plot_writer.h"
#include "io/results/result_writer.h"
#include "io/results/timings_writer.h"
#include "io/tracks/measurements_writer.h"
#include "io/tracks/report_page.h"
#include "io/tracks/tracks_writer.h"
#include "io/workspace/model_file.h"
#include "ui/model/marking.h"

namespace ks::app {
namespace {

// The parts of the scene that exports read, copied so that the user can go on working.
struct SceneCopy {
  explicit SceneCopy(const ui::Scene& scene)
      : controls(scene.controls),
        file(scene.file),
        mismatch(scene.shown ? scene.shown->analysis.mismatch : std::nullopt),
        tracking(scene.tracking),
        reviewed(scene.reviewed()),
        sweep(scene.sweep),
        block_trials(scene.block_sweep.trials),
        runs(scene.runs),
        report(scene.comparison.report),
        evaluation(scene.evaluation),
        strokes(ui::marks_on(scene, scene.controls.document).strokes) {}

  ui::Controls controls;
  std::optional<ui::OpenedFile> file;
  std::optional<Mismatch> mismatch;
  ui::TrackingState tracking;
  Tracks reviewed;
  ui::Sweep sweep;
  std::vector<BlockTrial> block_trials;
  std::vector<TimedRun> runs;
  std::optional<BenchmarkReport> report;
  ui::Evaluation evaluation;
  std::vector<BrushStroke> strokes;
};

struct Exporter {
  const SceneCopy& scene;
  FrameSource* source;
  const engine::Recipes& recipes;
  engine::Runner& runner;
  io::OutputFile& file;
  engine::OnProgress on_progress;

  Measurements measure() const {
    return measure_wall(scene.reviewed, scene.controls.document.measuring, source->info());
  }
  engine::Computed computed() const {
    return engine::compute_frame(runner, recipes, *source, scene.controls.frame);
  }

  Buffer painted(bool with_overlays) const {
    const ui::Controls& controls = scene.controls;
    const std::optional<Mismatch>& mismatch = scene.mismatch;
    if (with_overlays && controls.view.layout == Layout::difference && mismatch && mismatch->picture)
      return paint_difference(mismatch->picture, controls.view.difference_gain);
    const engine::Computed now = computed();
    Buffer input = runner.on_host(now.input);
    if (!controls.tracking())
      return paint_with_overlays(runner.on_host(now.result), input,
                                 with_overlays ? controls.view : ViewSettings{});
    if (!with_overlays) return input;
    const Measurements wall = measure();
    return paint_tracks(recoloured(input, controls.view.colour_map),
                        track_drawing(scene.reviewed, controls.frame, controls.view.overlay, &wall));
  }

  void write(ui::ExportKind kind) const {
    using enum ui::ExportKind;
    const ui::Controls& controls = scene.controls;
    switch (kind) {
      case picture:
      case picture_with_overlays:
        return io::write_picture(file, painted(kind == picture_with_overlays));
      case values:
      case clip:
        return engine::write_chain_result(file, runner, recipes, *source, controls.frame, on_progress);
      case details:
        return io::write_table(file, runner.on_host(computed().result));
      case found_boxes:
        return engine::write_chain_boxes(file, runner, recipes, *source,
                                         scene.file ? scene.file->path.filename().string() : "",
                                         {0, source->info().frames - 1}, on_progress);
      case own_boxes:
        return io::write_boxes(file, controls.document.examples);
      case scribbles:
        return io::write_picture(file, painted_labels(scene.strokes, source->info().uncropped_size));
      case model:
        return io::write_model(file, *controls.shown().model());
      case precision:
        return io::write_precision_csv(file, *scene.evaluation.curve);
      case classification:
        return io::write_validation_csv(file, *scene.evaluation.validation);
      case start_points:
        return io::write_start_points(file, controls.document.contours);
      case tracks:
        return io::write_tracks_csv(file, scene.reviewed);
      case napari:
        return io::write_tracks_napari(file, scene.reviewed, source->info().crop);
      case deeplabcut:
        return io::write_tracks_deeplabcut(file, scene.reviewed, source->info().crop);
      case rodinia:
        return io::write_tracks_rodinia(file, scene.reviewed, source->info().frames);
      case scores:
        return io::write_scores_csv(file, scene.reviewed);
      case measurements:
        return io::write_measurements_csv(file, measure());
      case beats:
        return io::write_beats_csv(file, measure());
      case report:
        return write_report();
      case distances:
        return io::write_distances_csv(file, scene.tracking.distances, scene.tracking.tracks.start);
      case overlay_clip:
        return engine::write_overlay(file, *source, scene.reviewed, controls.view.overlay, measure(),
                                     controls.document.measuring.frames_per_second, on_progress);
      case runs:
        return io::write_runs_csv(file, scene.runs);
      case comparison:
        return io::write_benchmark_csv(file, scene.report.value_or(BenchmarkReport{}));
      case sweep:
        return write_sweep();
      case descriptors:
        throw std::logic_error("a data set opens its own files");
    }
  }

  void write_report() const {
    const ui::Controls& controls = scene.controls;
    const Reference& reference = controls.document.reference;
    std::string tracker = describe(controls.shown_chain());
    if (controls.view.reviews_reference && scene.tracking.reference)
      tracker = reference.file.empty() ? describe(reference.chain) : reference.file.filename().string();
    io::write_report(file, *source,
                     {scene.file ? scene.file->path.filename().string() : "", tracker, scene.reviewed,
                      controls.document.measuring, measure()});
  }

  void write_sweep() const {
    if (scene.sweep.cells.empty()) return io::write_blocks_csv(file, scene.block_trials);
    const Field& field = scene.controls.current().operation().field(scene.controls.view.swept_field);
    std::vector<std::pair<std::string, double>> times;
    for (const ui::Sweep::Cell& cell : scene.sweep.cells) {
      if (cell.problem.empty()) times.emplace_back(describe_value(field, cell.value), cell.milliseconds);
    }
    io::write_sweep_csv(file, field.name, times);
  }
};

// Writes a data set's descriptors, and returns any message for the user.
std::string write_descriptors(const engine::DataSetTask& task, const engine::OnProgress& on_progress) {
  std::string first_problem;
  const std::size_t images = task.images.size();
  const std::size_t rows =
      engine::write_rows(task, [&](std::size_t index, const engine::ImageOutcome& outcome) {
        if (first_problem.empty()) first_problem = outcome.problem;
        on_progress(static_cast<double>(index + 1) / static_cast<double>(images));
      });
  return fmt::format(", with {} of {} pictures{}{}", rows, images,
                     rows < images ? ". The first that is left out is " : "", first_problem);
}

}  // namespace

std::shared_ptr<io::OutputPlan> ExportJob::plan_for(const std::vector<std::filesystem::path>& outputs,
                                                    const ui::Scene& scene, bool saves_points) const {
  if (state_) throw Error(fmt::format("{} is still being written; wait for it, or cancel it", state_->name));
  const std::vector<std::filesystem::path> in_use{
      scene.controls.input, scene.saving.workspace, scene.controls.document.reference.file,
      scene.controls.document.known_boxes, saves_points ? std::filesystem::path() : scene.edits.points_file};
  auto plan = std::make_shared<io::OutputPlan>(outputs, in_use);
  for (const MarkedPicture& picture : scene.controls.document.examples) plan->protect(picture.file);
  return plan;
}

void ExportJob::start(const ui::SaveFigure& request, const ui::Scene& scene,
                      std::function<void()> on_failure) {
  const std::shared_ptr<io::OutputPlan> plan = plan_for({request.path}, scene, false);
  state_ = {request.path.filename().string()};
  job_.start(
      [request, plan](const Job::Progress& progress) {
        plan->open(request.path).write(io::encode_figure(*request.figure));
        throw_if_stopped(progress.stop);
        plan->commit();
      },
      [this, path = request.path, on_failure = std::move(on_failure)](const std::string& failure) {
        state_.reset();
        if (!failure.empty()) on_failure();
        failure.empty() ? prompts_.confirm("Saved " + path.string()) : prompts_.tell({failure});
      });
}

void ExportJob::start(const ui::Export& request, const ui::Scene& scene, std::shared_ptr<FrameSource> source,
                      engine::Recipes recipes, std::function<void(bool saved)> on_end) {
  const std::shared_ptr<io::OutputPlan> plan = plan_for(ui::exported_files(request.kind, request.path), scene,
                                                        request.kind == ui::ExportKind::start_points);
  state_ = {request.path.filename().string()};
  const auto remark = std::make_shared<std::string>();
  job_.start(
      [this, request, remark, plan, copy = std::make_shared<const SceneCopy>(scene),
       source = std::move(source), recipes = std::move(recipes)](const Job::Progress& progress) {
        engine::Runner runner(threads_);
        runner.stop_on(progress.stop);
        if (source) source->stop_on(progress.stop);
        const auto report = [&](double done) {
          runner.throw_if_stopped();
          progress.post([this, done] {
            if (state_) state_->done = done;
          });
        };
        if (request.kind == ui::ExportKind::descriptors && copy->file) {
          SourceOptions reading = copy->controls.document.reading;
          engine::ImageList images(copy->file->data_set, reading.selection);
          *remark = write_descriptors(
              {std::move(images), recipes, request.path, reading, 0, threads_, {}, {}, progress.stop},
              report);
          return;
        }
        Exporter{*copy, source.get(), recipes, runner, plan->open(request.path), report}.write(request.kind);
        runner.throw_if_stopped();
        plan->commit();
      },
      [this, remark, path = request.path, on_end = std::move(on_end)](const std::string& failure) {
        state_.reset();
        const bool is_plain = failure.empty() && remark->empty();
        prompts_.tell({.text = failure.empty() ? "Saved " + path.string() + *remark : failure,
                       .is_error = !failure.empty(),
                       .only_confirms = is_plain});
        on_end(failure.empty());
      });
}

void ExportJob::cancel() {
  job_.cancel();
  state_.reset();
}

}  // namespace ks::app
