// The Precision and Classify tabs.
#include <fmt/core.h>
#include <numeric>

#include "ui/learning/learning.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

// Stands in for a result that is missing, and returns whether it is.
bool draw_missing(const Context& context, bool has_result, std::string_view advice) {
  const Evaluation& evaluation = context.scene.evaluation;
  if (!evaluation.problem.empty()) {
    message_in(remaining_area(), evaluation.problem, colour::bad);
  } else if (!has_result) {
    message_in(remaining_area(),
               evaluation.progress ? fmt::format("Measuring: {:.0f} %", 100 * *evaluation.progress) : advice);
  }
  return !has_result || !evaluation.problem.empty();
}

void figure(const Context& context, const std::string& value, std::string_view meaning) {
  text(value, context.scene.evaluation.progress ? colour::quiet_text : colour::accent);
  ImGui::SameLine();
  text(shortened(std::string(meaning), ImGui::GetContentRegionAvail().x));
}

ImU32 confusion_colour(bool is_right, float share) {
  return share > 0 ? faded(is_right ? colour::good : colour::bad, 0.25F + 0.4F * share)
                   : ImU32{colour::control};
}

// Draws the matrix, and returns the cell that was clicked.
std::optional<std::pair<int, int>> draw_confusion(const Context& context, const Validation& validation,
                                                  Rect area) {
  const int count = static_cast<int>(validation.labels.size());
  const std::vector<std::vector<int>> confusion = validation.confusion();
  ImGui::PushFont(context.fonts.small_font);
  const Rect heads = area.cut_top(em(1.2F));
  const char* axes = "true ↓  taken for →";
  const Rect names = area.cut_left(width_of(axes) + em(0.5F));
  text_at({names.max.x - em(0.4F), heads.centre().y}, {1, 0.5F}, axes, colour::quiet_text);
  // A matrix of a few dozen classes scrolls, and a larger one is only coloured.
  const bool has_room = count <= 40;
  const auto fitting = [&](float room, float least, float most) {
    return std::clamp(room / static_cast<float>(count), has_room ? least : 0, most);
  };
  const ImVec2 most = context.is_figure ? area.size() : vec(em(4.5F), em(2.4F));
  const ImVec2 side{fitting(area.width(), em(2), most.x), fitting(area.height(), em(1.1F), most.y)};
  const auto cell_at = [&](int row, int column) {
    const ImVec2 corner =
        area.min + vec(side.x * static_cast<float>(column), side.y * static_cast<float>(row));
    return Rect{rounded(corner), rounded(corner + side) - vec(has_room, has_room)};
  };
  for (int row = 0; row < count; ++row) {
    const Rect diagonal = cell_at(row, row);
    if (has_room) {
      text_at({names.max.x - em(0.4F), diagonal.centre().y}, {1, 0.5F},
              shortened(validation.labels[row], em(6)), colour::text);
      text_at({diagonal.centre().x, heads.centre().y}, {0.5F, 0.5F},
              shortened(validation.labels[row], side.x), colour::text);
    }
    const auto total = static_cast<float>(std::accumulate(confusion[row].begin(), confusion[row].end(), 0));
    for (int column = 0; column < count; ++column) {
      const Rect cell = cell_at(row, column);
      const int pictures = confusion[row][column];
      ImDrawList& canvas = *ImGui::GetWindowDrawList();
      canvas.AddRectFilled(cell.min, cell.max,
                           confusion_colour(row == column, static_cast<float>(pictures) / total));
      if (context.interaction.confusion_cell == std::pair(row, column))
        canvas.AddRect(cell.min, cell.max, colour::text, 0, 0, pen(context));
      if (!has_room) continue;
      text_at(cell.centre(), {0.5F, 0.5F}, std::to_string(pictures),
              pictures > 0 ? colour::text : colour::quiet_text);
      context.mark(fmt::format("confusion {} {}", row, column), cell);
    }
  }
  ImGui::PopFont();
  ImGui::SetCursorScreenPos(area.min);
  const bool clicked =
      ImGui::InvisibleButton("confusion", vec(std::max(side.x * static_cast<float>(count), 1.0F),
                                              std::max(side.y * static_cast<float>(count), 1.0F)));
  if (!ImGui::IsItemHovered()) return std::nullopt;
  const ImVec2 offset = ImGui::GetMousePos() - area.min;
  const int row = std::clamp(static_cast<int>(offset.y / side.y), 0, count - 1);
  const int column = std::clamp(static_cast<int>(offset.x / side.x), 0, count - 1);
  tooltip(context, fmt::format("{} of {} taken for {}. Click to open them.", confusion[row][column],
                               validation.labels[row], validation.labels[column]));
  return clicked ? std::optional(std::pair(row, column)) : std::nullopt;
}

void list_pictures(Context& context, const Validation& validation, bool opens_first) {
  const std::optional<std::pair<int, int>>& cell = context.interaction.confusion_cell;
  if (!cell || std::max(cell->first, cell->second) >= std::ssize(validation.labels))
    return message_in(remaining_area(), "Click a cell to open its pictures.");
  small_paragraph(context, fmt::format("{}, taken for {}", validation.labels[cell->first],
                                       validation.labels[cell->second]));
  int number = 0;
  for (const Validation::Picture& picture : validation.pictures) {
    if (std::pair(picture.label, picture.predicted) != *cell) continue;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    // The name is drawn apart, because ImGui would cut a label at "##".
    if (ImGui::Selectable(fmt::format("##{}", number++).c_str(),
                          context.scene.file && context.scene.file->path == picture.path) ||
        std::exchange(opens_first, false))
      context.actions.emplace_back(OpenFromDataSet{picture.path});
    if (ImGui::IsItemVisible()) text_at(corner, {0, 0}, picture.name, colour::text);
  }
}

void draw_swept_accuracy(const Context& context, const Field& field) {
  const std::vector<Evaluation::Trial>& trials = context.scene.evaluation.trials;
  const std::vector<FieldValue>& values = context.scene.sweep.values;
  Axis across{field.unit.empty() ? field.label : fmt::format("{} ({})", field.label, field.unit), -0.5,
              std::max(static_cast<double>(values.size()), 1.0) - 0.5};
  for (int i = 0; i < std::ssize(values); ++i) across.ticks.emplace_back(i, describe_value(field, values[i]));
  const Plot plot(context, remaining_area(), across,
                  {.title = "accuracy (%)", .max = 125, .ticks = {{0, "0"}, {50, "50"}, {100, "100"}}});
  for (int i = 0; i < std::ssize(trials); ++i) {
    const Evaluation::Trial& trial = trials[i];
    ImGui::GetWindowDrawList()->AddRectFilled(plot.at(i - 0.35, 100 * trial.accuracy), plot.at(i + 0.35, 0),
                                              colour::accent_fill);
    text_at(plot.at(i, 100 * trial.accuracy), {0.5F, 1},
            trial.problem.empty() ? fmt::format("{:.0f}", 100 * trial.accuracy) : "unfit", colour::text,
            context.fonts.small_font);
    const bool has_room = plot.at(1, 0).x - plot.at(0, 0).x > em(5.5F);
    if (trial.problem.empty() && has_room)
      text_at(plot.at(i, 0), {0.5F, 1}, fmt::format("{} values", trial.length), colour::text,
              context.fonts.small_font);
  }
}

}  // namespace

void draw_precision(Context& context) {
  const std::filesystem::path& known = context.document.known_boxes;
  align_buttons_right({"Known boxes…"});
  if (button(context, "Known boxes…", "A CSV of filename,x,y,width,height with every object in its pictures"))
    context.interaction.browser.requested = FileKind::known_boxes;
  const std::shared_ptr<const PrecisionCurve>& curve = context.scene.evaluation.curve;
  if (draw_missing(context, curve != nullptr,
                   context.controls.shown().model() ? "Open known boxes, to see how many of them the "
                                                      "detector finds and how many of its own are false."
                                                    : "Box a few objects first."))
    return;
  const double threshold = context.controls.shown().get<double>("threshold");
  PrecisionCurve::Step now{0, 1, 0};
  for (const PrecisionCurve::Step& step : curve->steps) now = step.threshold >= threshold ? step : now;
  Rect area = remaining_area();
  const bool is_narrow = area.width() < em(30) && area.height() > em(16);
  panel("figures", is_narrow ? area.cut_bottom(em(5.6F)) : area.cut_right(std::min(em(16), area.width() / 2)),
        {em(0.8F), 0}, no_scrolling, [&] {
          figure(context, fmt::format("{:.2f}", curve->average_precision), "average precision");
          figure(context, fmt::format("{:.0f} %", 100 * now.recall),
                 fmt::format("of {} objects found", curve->known));
          figure(context, fmt::format("{:.0f} %", 100 * now.precision), "of the boxes are right");
          small_paragraph(context, known.empty() ? "On the boxes that it learned from, which flatters it."
                                                 : "On " + known.filename().string());
        });
  const Plot plot(context, area, {"recall", 0, 1.02}, {"precision", 0, 1.05});
  std::vector<ImVec2> points{plot.at(0, curve->steps.empty() ? 0 : curve->steps.front().precision)};
  for (const PrecisionCurve::Step& step : curve->steps) {
    const ImVec2 point = plot.at(step.recall, step.precision);
    if (length(point - points.back()) >= 1) points.push_back(point);
  }
  Plot::curve(points, colour::accent);
  ImGui::GetWindowDrawList()->AddCircleFilled(plot.at(now.recall, now.precision), em(0.3F),
                                              colour::highlight);
  context.mark("precision", plot.area());
}

void draw_classification(Context& context) {
  const Evaluation& evaluation = context.scene.evaluation;
  if (draw_missing(context, evaluation.validation != nullptr,
                   "Open a folder that has a folder for each class, or Labelled textures under Samples."))
    return;
  const Validation& validation = *evaluation.validation;
  Rect area = remaining_area();
  panel("figures", area.cut_left(std::min(em(13), area.width() / 4)), {0, em(0.3F)}, no_scrolling, [&] {
    figure(context, fmt::format("{:.1f} %", 100 * validation.accuracy()), "accuracy");
    figure(context, std::to_string(validation.length), "values in a row");
    small_paragraph(context, fmt::format("A linear SVM, cross-validated in {} folds on {} pictures.",
                                         validation.folds, validation.pictures.size()));
    if (evaluation.left_out.empty()) return;
    small_paragraph(context, fmt::format("{} left out", evaluation.left_out.size()), colour::bad);
    tooltip(context, evaluation.left_out.front());
  });
  if (const Field* swept =
          context.scene.controls.current().operation().find_field(context.scene.controls.view.swept_field)) {
    panel("swept", area, {0, 0}, no_scrolling, [&] { draw_swept_accuracy(context, *swept); });
    return;
  }
  const bool has_list = !context.is_figure;
  const Rect list = area.cut_right(has_list ? std::min(em(14), area.width() / 3) : 0);
  std::optional<std::pair<int, int>> clicked;
  panel("matrix", area, {0, 0}, ImGuiWindowFlags_HorizontalScrollbar,
        [&] { clicked = draw_confusion(context, validation, remaining_area()); });
  if (clicked) context.interaction.confusion_cell = clicked;
  if (!has_list) return;
  panel("pictures of the cell", list, {em(0.6F), 0}, 0,
        [&] { list_pictures(context, validation, clicked.has_value()); });
}

}  // namespace ks::ui
