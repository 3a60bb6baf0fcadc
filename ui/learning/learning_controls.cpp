#include <fmt/core.h>

#include "ui/learning/learning.h"
#include "ui/model/marking.h"
#include "ui/panels/panels.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string describe_examples(const Context& context, const Examples& examples, MarkSort sort) {
  std::size_t mistakes = 0;
  std::size_t strokes = 0;
  for (const MarkedPicture& picture : examples) {
    mistakes += picture.mistakes.size();
    strokes += picture.strokes.size() - std::ranges::count(picture.strokes, 0, &BrushStroke::label);
  }
  std::string words = sort == MarkSort::boxes ? counted(object_count(examples), "object", "objects")
                                              : counted(strokes, "stroke", "strokes");
  if (mistakes > 0) words += " and " + counted(mistakes, "false box", "false boxes");
  const bool is_here = find_marks(examples, marks_on(context.scene, context.document)) != nullptr;
  if (examples.size() > 1 || !is_here)
    words += " on " + (is_here ? counted(examples.size(), "picture", "pictures")
                               : counted(examples.size(), "other picture", "other pictures"));
  return words;
}

// The row keeps its height, so that nothing under it moves while training comes and goes.
void training_row(Context& context) {
  const TrainingState& training = context.scene.training;
  // A stroke's training is over before a bar could be read.
  if (training.progress && !context.interaction.brush.is_down) {
    const float stop = buttons_width({"Stop"});
    ImGui::ProgressBar(static_cast<float>(*training.progress),
                       {ImGui::GetContentRegionAvail().x - stop - em(0.5F), 0}, "Training");
    align_right(stop);
    if (button(context, "Stop", "Stop training, and keep the last model"))
      context.actions.emplace_back(Request::stop_training);
  } else if (training.stopped) {
    if (button(context, "Train again", "The model does not know the latest examples", false, share_of_row(1)))
      context.actions.emplace_back(Request::train_again);
  } else {
    ImGui::AlignTextToFramePadding();
    const std::string time = training.milliseconds > 0 ? " in " + format_duration(training.milliseconds) : "";
    text(training.problem.empty() ? "Trained" + time : "Not trained", colour::quiet_text);
  }
}

void forget_button(Context& context, Parameters& parameters, const Examples& examples, float width) {
  constexpr std::size_t most_listed = 30;
  const MarkSort sort = parameters.operation().learns_from;
  ImGui::BeginDisabled(examples.empty() && !parameters.model());
  bool forgets_all = button(context, "Forget", "Start afresh, or drop one picture's examples", false, width);
  ImGui::EndDisabled();
  if (examples.size() > 1 && std::exchange(forgets_all, false)) ImGui::OpenPopup("forget");
  if (ImGui::BeginPopup("forget")) {
    forgets_all = ImGui::MenuItem("On all pictures");
    context.mark("forget all");
    ImGui::Separator();
    for (std::size_t i = 0; i < std::min(examples.size(), most_listed); ++i) {
      const MarkedPicture& picture = examples[i];
      const std::string name = shortened(picture.file.filename().string(), em(18)) +
                               (picture.frame > 0 ? fmt::format(", frame {}", picture.frame) : "");
      const ImVec2 corner = ImGui::GetCursorScreenPos();
      // The name is drawn apart, because ImGui would cut a label at "##".
      if (ImGui::Selectable(fmt::format("##{}", i).c_str(), false, 0, {std::max(width_of(name), em(8)), 0})) {
        erase_marks(marks_for(context.document.examples, picture), sort);
        erase_marks(context.document.examples, MarkSort::none);
      }
      context.mark("forget " + name);
      text_at(corner, {0, 0}, name, colour::text);
    }
    close_popup_on_escape();
    ImGui::EndPopup();
  }
  if (!forgets_all) return;
  erase_marks(context.document.examples, sort);
  parameters.set_model(nullptr);
}

void brush_rows(Context& context) {
  constexpr int classes = 7;
  Brush& brush = context.interaction.brush;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.25F), ImGui::GetStyle().ItemSpacing.y});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  const float width = share_of_row(classes);
  for (int label = 1; label <= classes; ++label) {
    if (label > 1) ImGui::SameLine();
    if (button(context, std::to_string(label).c_str(), fmt::format("Paint class {}", label),
               brush.label == label, width))
      brush.label = label;
    const Rect band = last_item().cut_bottom(em(0.3F));
    ImGui::GetWindowDrawList()->AddRectFilled(band.min, band.max, packed(class_colour(label)));
  }
  ImGui::PopStyleVar(2);
  if (button(context, "Rub out", "Take strokes away", brush.label == 0, share_of_row(1))) brush.label = 0;
  number_row(context, "Brush", brush.radius, {1, max_brush, 0.1F, "%.0f px"}, "The radius of a stroke");
}

void example_rows(Context& context, Parameters& parameters, MarkSort sort) {
  if (sort == MarkSort::strokes) brush_rows(context);
  const Examples examples = with_only(context.document.examples, sort);
  const float width = share_of_row(3);
  forget_button(context, parameters, examples, width);
  ImGui::SameLine();
  if (button(context, "Model…", "Open a model in place of the examples", false, width))
    context.interaction.browser.requested = FileKind::model;
  ImGui::SameLine();
  if (sort == MarkSort::boxes
          ? button(context, "Boxes…", "Add the boxes in a CSV of filename,x,y,width,height", false, width)
          : button(context, "Marks…", "Open this picture's scribbles: 0 is unmarked, and 1 to N are classes",
                   false, width))
    context.interaction.browser.requested = sort == MarkSort::boxes ? FileKind::boxes : FileKind::scribbles;
  if (!examples.empty()) {
    small_paragraph(context, describe_examples(context, examples, sort));
    training_row(context);
  } else if (const ModelRef model = parameters.model()) {
    small_paragraph(context, model->file.empty() ? "A model without its examples"
                                                 : "From " + model->file.filename().string());
  }
}

}  // namespace

std::string training_hint(const Context& context, std::string advice) {
  const Scene& scene = context.scene;
  if (scene.camera) return "Freeze the picture (Space) to mark it";
  if (!scene.training.problem.empty()) return "Nothing new is learned: " + scene.training.problem;
  return advice;
}

void draw_learning_controls(Context& context) {
  Parameters& parameters = context.controls.current();
  const MarkSort sort = parameters.operation().learns_from;
  if (section(context, "Examples")) example_rows(context, parameters, sort);
  if (!section(context, "Training", sort == MarkSort::strokes)) return;
  for (const Field& field : parameters.operation().fields) {
    if (field.trains) draw_parameter_widget(context, parameters, field);
  }
}

}  // namespace ks::ui
