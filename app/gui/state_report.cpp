#include "app/gui/state_report.h"

#include <fstream>
#include <nlohmann/json.hpp>

#include "platform/process.h"
#include "ui/model/command_text.h"
#include "ui/model/marking.h"
#include "ui/shell/window.h"

namespace ks::app {
namespace {

void add_places(nlohmann::json& state, const ui::Controls& controls) {
  const Document& document = controls.document;
  if (const std::optional<WallRings>& rings = document.rings) {
    for (const Ring& ring : {rings->inner, rings->outer})
      state["rings"].push_back({ring.centre.x, ring.centre.y, ring.radius});
  }
  for (const Contour& contour : document.contours) {
    state["contours"].push_back({{"name", contour.name},
                                 {"points", contour.points.size()},
                                 {"closed", contour.closed},
                                 {"frame", contour.frame},
                                 {"corrections", contour.corrections.size()}});
  }
  if (const std::optional<PointId>& point = controls.view.selected_point)
    state["selected"] = {point->contour, point->point};
  if (const std::optional<Point>& pixel = controls.view.pinned_pixel) state["pinned"] = {pixel->x, pixel->y};
}

void add_learning(nlohmann::json& state, const ui::Scene& scene) {
  const MarkedPicture& marks = ui::marks_on(scene, scene.controls.document);
  state["marks"] = {marks.objects.size(), marks.mistakes.size(), marks.strokes.size()};
  state["has_model"] = scene.shown && scene.shown->parameters.model();
  state["training_problem"] = scene.training.problem;
  state["training_ms"] = scene.training.milliseconds;
  state["found"] = nlohmann::json::array();
  for (const Detection& each :
       scene.shown ? scene.shown->analysis.summary.detections : std::vector<Detection>{})
    state["found"].push_back({each.box.x, each.box.y, each.box.width, each.box.height});
  const ui::Evaluation& evaluation = scene.evaluation;
  if (evaluation.curve) state["average_precision"] = evaluation.curve->average_precision;
  if (evaluation.validation) state["accuracy"] = evaluation.validation->accuracy();
  for (const ui::Evaluation::Trial& trial : evaluation.trials)
    state["swept_accuracy"].push_back(trial.accuracy);
  if (scene.camera) state["camera"] = {{"frame", scene.camera->frame}, {"dropped", scene.camera->dropped}};
}

nlohmann::json kernel_state(const ui::Scene& scene) {
  const ui::KernelState& kernel = scene.kernel;
  nlohmann::json state{
      {"text", scene.controls.document.kernel_file(scene.controls.current().operation()).text},
      {"error_lines", nlohmann::json::array()},
      {"findings", nlohmann::json::array()},
      {"agrees", kernel.check.agreement ? nlohmann::json(kernel.check.agreement->holds()) : nullptr},
      {"passes", kernel.verdict ? nlohmann::json(kernel.verdict->passed()) : nullptr},
      {"thread",
       kernel.trace ? nlohmann::json{kernel.trace->thread.block, kernel.trace->thread.thread} : nullptr},
      {"foreign", kernel.is_foreign},
      {"gpu_times", kernel.gpu_times ? kernel.gpu_times->rows.size() : 0},
      {"gpu_problem", kernel.gpu_problem},
      {"progress", scene.preview.progress.value_or(-1)},
      {"stopped", scene.preview.stopped}};
  for (const auto* diagnostics : {&scene.draft.diagnostics, &kernel.check.diagnostics}) {
    for (const workbench::Diagnostic& each : *diagnostics) {
      if (each.is_error) state["error_lines"].push_back(each.line);
    }
  }
  for (std::size_t i = 0; kernel.check.report && i < kernel.check.report->findings.size(); ++i) {
    const workbench::Finding& finding = kernel.check.report->findings[i];
    state["findings"].push_back({{"kind", name_of(finding.kind)},
                                 {"lines", finding.lines},
                                 {"awkward", finding.only_at.has_value()}});
  }
  return state;
}

}  // namespace

StateReport::StateReport() : path_(platform::environment("KERNELSCOPE_STATE_FILE").value_or("")) {}

void StateReport::write(const Session& session, const ui::Gui& gui, const ui::InputQueue& input,
                        bool resting) {
  if (path_.empty()) return;
  while (ui::Window::take_gl_error() != 0) ++gl_errors_;
  const ui::Scene& scene = session.scene();
  const auto& shown = scene.shown;
  const auto& file = scene.file;
  const auto& notice = scene.notice;
  const auto& question = scene.question;
  const auto& lesson = scene.lesson;
  const auto& compared = scene.comparison.report;
  const Size size = shown ? shown->input.size() : Size{};
  const Document& document = scene.controls.document;
  const std::optional<Mismatch> mismatch = shown ? shown->analysis.mismatch : std::nullopt;
  nlohmann::json state{
      {"frames_drawn", ++frames_drawn_},
      {"pauses", input.pauses()},
      {"gl_errors", gl_errors_},
      {"settled", session.settled() && resting && !gui.is_busy()},
      {"file", file ? file->path.filename().string() : ""},
      {"in_folder",
       file ? std::pair(file->place.index, file->place.pictures) : std::pair<std::size_t, std::size_t>()},
      {"op", scene.controls.current().operation().name},
      {"flags", scene.controls.current().flags()},
      {"variant", shown ? shown->variant->name : ""},
      {"frame", shown ? shown->frame : -1},
      {"problem", shown ? shown->problem : ""},
      {"playing", scene.controls.playing},
      {"display", scene.preview.interop ? "interop" : "host copy"},
      {"notice", notice ? notice->text : ""},
      {"tracked_frames", scene.tracking.tracks.tracked_frames()},
      {"chain", describe(enabled_stages(document.chain))},
      {"shown_op", shown ? shown->parameters.operation().name : ""},
      {"unsaved", scene.saving.unsaved},
      {"command_line", ui::command_line_for(scene)},
      {"reference", shown ? shown->analysis.reference_label : ""},
      {"asked_variant", scene.controls.variant},
      {"size", {size.width, size.height}},
      {"question", question ? question->text : ""},
      {"lesson_step", lesson ? static_cast<int>(lesson->step) : -1},
      {"lesson_steps", lesson ? lesson->lesson.steps.size() : 0},
      {"beats", scene.review.measurements.beats.size()},
      {"end_systoles", scene.review.measurements.marks.end_systoles},
      {"mm_per_px", document.measuring.millimetres_per_pixel},
      {"distances", scene.tracking.distances.size()},
      {"match", scene.review.match.has_value()},
      {"m_mode_crossings", scene.review.m_mode.value_or(MMode{}).crossings.size()},
      {"second_view", document.measuring.second_view.value_or(SecondView{}).name},
      {"blocks_swept", scene.block_sweep.running ? 0 : scene.block_sweep.trials.size()},
      {"swept", scene.sweep.cells.size()},
      {"differing", mismatch && mismatch->problem.empty() ? mismatch->differing : -1},
      {"contours", nlohmann::json::array()},
      {"runs", scene.runs.size()},
      {"comparing", scene.comparison.running},
      {"compared", compared ? compared->rows.size() : 0},
      {"zoom", scene.controls.view.viewport.zoom},
      {"start_page", scene.controls.shows_start_page},
      {"thumbnails", std::ranges::count_if(scene.thumbnails.pictures,
                                           [](const auto& each) { return static_cast<bool>(each.second); })},
      {"step_title", lesson ? lesson->lesson.steps.at(lesson->step).title : ""},
      {"probe", gui.probe()}};
  add_places(state, scene.controls);
  add_learning(state, scene);
  if (scene.controls.edits_kernel()) state["kernel"] = kernel_state(scene);
  for (const auto& [name, place] : gui.landmarks())
    state["landmarks"][name] = {place.left, place.top, place.right, place.bottom};

  const std::filesystem::path unfinished = path_.string() + ".new";
  std::ofstream(unfinished) << state.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  std::filesystem::rename(unfinished, path_);
}

}  // namespace ks::app
