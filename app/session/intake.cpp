#include "app/session/intake.h"

#include "core/learning/model.h"
#include "io/workspace/assets.h"

namespace ks::app {
namespace {

struct Intake {
  Editor& editor;
  OpenInput& input;
  Autosave& autosave;
  ui::Controls& controls = editor.controls();

  void take_source(const OpenedFiles& files) const {
    input.replace(files);
    controls.document.forget_clip();
    controls.document.reading = files.asked.reading;
    controls.keep_within(input.frames());
    controls.view.forget_picture();
    controls.frame = 0;
    controls.playing = false;
  }

  void take_setup(const Workspace& setup, bool keeps_kernel_edits) const {
    auto drafts = std::move(controls.document.drafts);
    static_cast<Workspace&>(controls) = setup;
    controls.tracker_version = robust_tracker_version;
    if (keeps_kernel_edits) controls.document.drafts.merge(drafts);
    controls.playing = controls.repeat = false;
  }

  // The work starts afresh from these files.
  void note_origin(const FilesToOpen& files) const {
    editor.forget_history();
    editor.set_points_file({});
    io::set_input(controls, files.source);
    controls.folder = files.folder;
    files.setup ? autosave.note_saved(files.workspace) : autosave.note_new_input();
    if (!files.is_lesson_step && (!files.workspace.empty() || controls.sample.empty()))
      editor.add_recent_file(files.workspace.empty() ? files.source : files.workspace);
  }

  void show_tracking() const {
    if (!controls.tracking()) controls.end_with(editor.operations().find("track"));
  }

  void take_points(const io::StartPoints& points, const std::filesystem::path& path) const {
    show_tracking();
    points.apply_constants(controls.document.chain.at(controls.shown_stage()).parameters);
    controls.document.contours = points.contours;
    controls.document.rings.reset();
    controls.frame = points.contours.front().frame;
    editor.set_points_file(path);
    autosave.note_points_saved();
  }

  Parameters& show_learner(MarkSort sort) const {
    if (controls.shown().operation().learns_from != sort)
      controls.end_with(editor.operations().find(sort == MarkSort::boxes ? "detect" : "texture"));
    return controls.document.chain.at(controls.shown_stage()).parameters;
  }

  // A model replaces the marks that its operation learns from.
  void take_model(const ModelRef& model) const {
    const MarkSort sort = model->texture ? MarkSort::strokes : MarkSort::boxes;
    show_learner(sort).set_model(model);
    erase_marks(controls.document.examples, sort);
  }

  void take_boxes(const Examples& boxes) const {
    show_learner(MarkSort::boxes);
    for (const MarkedPicture& picture : boxes) {
      MarkedPicture& marks = marks_for(controls.document.examples, picture);
      marks.objects = picture.objects;
      marks.is_background = picture.is_background;
    }
  }

  void take_strokes(const std::vector<BrushStroke>& strokes, std::optional<int> frame) const {
    const std::optional<ui::OpenedFile>& file = input.file();
    if (!file) return;
    show_learner(MarkSort::strokes);
    controls.frame = frame.value_or(controls.frame);
    marks_for(controls.document.examples,
              {file->resolved_path, controls.frame, {file->reading.levels, {}, file->reading.selection}})
        .strokes = strokes;
    erase_marks(controls.document.examples, MarkSort::none);
  }

  void take_learning(const OpenedFiles& files) const {
    if (files.model) take_model(files.model);
    if (files.boxes) take_boxes(*files.boxes);
    if (files.strokes) take_strokes(*files.strokes, files.asked.frame);
    if (files.asked.known_boxes.empty()) return;
    controls.document.known_boxes = files.asked.known_boxes;
    controls.view.plot_tab = PlotTab::precision;
  }

  void compare_with(const ReferenceFile& reference) const {
    controls.document.reference = {.file = reference.path};
    if (!reference.tracks) return;
    controls.view.plot_tab = PlotTab::distance;
    show_tracking();
    if (!controls.document.contours.empty()) return;
    // The distance should compare the two trackers, so the reference's corrections are not copied.
    io::StartPoints points{reference.tracks->start};
    for (Contour& contour : points.contours) contour.corrections.clear();
    take_points(points, {});
  }
};

}  // namespace

void take_in_work(const OpenedFiles& files, Editor& editor, OpenInput& input, Autosave& autosave) {
  const Intake intake{editor, input, autosave};
  const FilesToOpen& asked = files.asked;
  if (files.source) intake.take_source(files);
  if (asked.setup) intake.take_setup(*asked.setup, asked.keeps_kernel_edits);
  if (files.source || asked.setup) {
    intake.note_origin(asked);
    if (files.model || files.boxes)
      editor.begin_step();  // they replace marks that have outlasted the last input
  } else if (files.points || files.reference || files.second_view || files.model || files.boxes ||
             files.strokes || !asked.known_boxes.empty()) {
    editor.begin_step();
  }
  if (files.points) intake.take_points(*files.points, asked.points);
  if (files.points && asked.setup) editor.controls().frame = asked.setup->frame;
  if (files.second_view) editor.controls().document.measuring.second_view = files.second_view;
  intake.take_learning(files);
  if (!files.reference) return;
  input.keep_reference(files.reference);
  // A workspace's own reference is in its document already.
  if (!asked.reference.empty()) intake.compare_with(*files.reference);
}

}  // namespace ks::app
