#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>

#include "core/base/overloaded.h"
#include "ui/panels/panels.h"
#include "ui/results/result_view.h"
#include "ui/widgets/matrix_editor.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

// The values that a slider can take: `count` steps up from `first`.
struct Steps {
  double first;
  double step;
  double count;
};

Steps steps_of(const Field& field, bool whole) {
  const double last = field.useful_max();
  double step = field.odd ? 2 : 1;
  const double span = last - field.useful_min();
  if (!whole) step = span > 2 ? 0.1 : std::min(0.01, span / 20);
  if (field.slider_step > 0) step = field.slider_step;
  // One step below the range stands for "unset".
  const double first = field.useful_min() - (field.when_unset.empty() ? 0 : step);
  return {first, step, std::max(std::floor((last - first) / step + 1e-6), 1.0)};
}

void label(const Context& context, const Field& field) {
  ImGui::AlignTextToFramePadding();
  text(field.label);
  tooltip(context, field.help);
}

// A box at the right of the label, in which a number can be dragged, or typed after a double click.
bool number_box(const Context& context, const Field& field, double& value, const Steps& steps, bool unset) {
  const int decimals = steps.step < 1 || value != std::round(value)
                           ? std::max(2, static_cast<int>(std::ceil(-std::log10(steps.step) - 1e-6)))
                           : 0;
  const double least = std::min(steps.first, field.min);
  const std::string& word = unset ? field.when_unset : field.at_zero;
  const bool is_word = unset || (value == 0 && !word.empty());
  const std::string format =
      is_word ? word : fmt::format("%.{}f {}", decimals, field.unit == "%" ? "%%" : field.unit);
  const std::string shown = is_word ? format : fmt::format("{:.{}f} {}", value, decimals, field.unit);
  const bool typing = ImGui::GetIO().WantTextInput;
  const float width = std::max(width_of(shown) + em(0.4F), typing ? em(4) : 0);
  align_right(width);
  ImGui::SetNextItemWidth(width);
  ImGui::PushStyleColor(ImGuiCol_FrameBg, 0);
  const bool changed = ImGui::DragScalar(
      "##value", ImGuiDataType_Double, &value, static_cast<float>(steps.step / 4), &least, &field.max,
      format.c_str(), ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat);
  ImGui::PopStyleColor();
  context.mark(fmt::format("{} value", field.name));
  tooltip(context, "Double-click to type a value");
  return changed;
}

FieldValue number_widget(const Context& context, const Field& field, const FieldValue& old) {
  const bool whole = std::holds_alternative<int>(old);
  const Steps steps = steps_of(field, whole);
  const bool unset = is_unset(field, old);
  double value = whole ? std::get<int>(old) : std::get<double>(old);
  if (unset) value = steps.first;

  label(context, field);
  bool changed = number_box(context, field, value, steps, unset);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
  auto share = static_cast<float>((value - steps.first) / (steps.step * steps.count));
  if (track_slider("slider", share, ImGui::GetContentRegionAvail().x)) {
    value = steps.first + std::round(share * steps.count) * steps.step;
    changed = true;
  }
  context.mark(field.name);
  tooltip(context, field.help);

  if (!changed || !std::isfinite(value)) return old;
  if (!whole) return std::clamp(std::round(value * 1000) / 1000, field.min, field.max);
  const auto number =
      static_cast<int>(steps.first + std::round((value - steps.first) / steps.step) * steps.step);
  return number < field.min ? 0 : std::min(number, static_cast<int>(field.max));
}

// The size of the picture that the edited stage resizes; 0x0 if it resizes none.
Size size_to_resize(const Context& context) {
  const Operation& operation = context.controls.current().operation();
  const bool resizes = operation.input_size && !operation.replaces_input && context.scene.file;
  return resizes ? context.scene.file->info.size : Size{};
}

FieldValue size_widget(const Context& context, const Field& field, Size size) {
  constexpr int usual_side = 224;
  const Size picture = size_to_resize(context);
  bool& keeps_shape = context.interaction.keeps_shape;
  const auto follow = [&](int Size::* given, int Size::* other) {
    if (picture == Size{} || !keeps_shape) return;
    size.*other = static_cast<int>(std::clamp(
        std::round(1.0 * (size.*given) * (picture.*other) / (picture.*given)), field.min, field.max));
  };
  bool enabled = size != Size{};
  if (checkbox(context, field.label.c_str(), enabled, field.help)) {
    size = enabled ? Size{usual_side, usual_side} : Size{};
    if (enabled) follow(&Size::height, &Size::width);
  }
  if (!enabled) return size;
  const float width = share_of_row(2);
  const auto side = [&](const char* id, int Size::* own, int Size::* other, const char* format) {
    ImGui::SetNextItemWidth(width);
    if (ImGui::DragInt(id, &(size.*own), 1.0F, static_cast<int>(field.min), static_cast<int>(field.max),
                       format, ImGuiSliderFlags_AlwaysClamp))
      follow(own, other);
    tooltip(context, "Drag, or double-click to type");
  };
  side("##width", &Size::width, &Size::height, "%d px wide");
  ImGui::SameLine();
  side("##height", &Size::height, &Size::width, "%d px high");
  if (picture != Size{} && checkbox(context, "Keep the shape", keeps_shape,
                                    "One side follows the other, so that the picture is not squashed"))
    follow(&Size::height, &Size::width);
  return size;
}

int choice_widget(const Context& context, const Field& field, int chosen) {
  chooser(context, field.name, field.label, chosen,
          std::vector<std::string_view>(field.choices.begin(), field.choices.end()), field.help);
  return chosen;
}

std::string text_widget(const Context& context, const Field& field, std::string typed) {
  label(context, field);
  ImGui::SetNextItemWidth(-1);
  note_characters(typed);
  ImGui::InputText("##text", &typed);
  context.mark(field.name);
  tooltip(context, field.help);
  return typed;
}

// The file browser sets the value, in a later frame.
void file_widget(const Context& context, const Field& field, const std::filesystem::path& file) {
  label(context, field);
  align_right(buttons_width({"Choose…"}));
  if (button(context, "Choose…", field.help))
    context.interaction.browser.requested = FileForField{field.name};
  small_paragraph(context, file.empty() ? "No file yet" : file.filename().string());
}

FieldValue field_widget(const Context& context, const Field& field, const FieldValue& value) {
  return std::visit(
      Overloaded{[&](int whole) {
                   return field.is_number() ? number_widget(context, field, value)
                                            : choice_widget(context, field, whole);
                 },
                 [&](double /*real*/) { return number_widget(context, field, value); },
                 [&](Size size) { return size_widget(context, field, size); },
                 [&](bool on) -> FieldValue {
                   checkbox(context, field.label.c_str(), on, field.help);
                   return on;
                 },
                 [&](const std::string& typed) -> FieldValue { return text_widget(context, field, typed); },
                 [&](const Matrix& matrix) -> FieldValue { return edit_matrix(context, field, matrix); },
                 [&](const std::filesystem::path& file) {
                   file_widget(context, field, file);
                   return value;
                 },
                 [&](const ModelRef& /*model*/) { return value; }},
      value);
}

}  // namespace

void draw_parameter_widget(Context& context, Parameters& parameters, const Field& field) {
  ImGui::PushID(field.name.c_str());
  const FieldValue value = field_widget(context, field, parameters.get(field));
  if (accepts(field, value) && value != parameters.get(field)) {
    parameters.set(field, value);
    if (const auto result = shown_view(context)) result->reveal(context, field);
  }
  ImGui::PopID();
}

void draw_parameter_widgets(Context& context, Parameters& parameters) {
  ImGui::PushID(parameters.operation().name.c_str());
  for (const Field& field : parameters.operation().fields) {
    if (parameters.uses(field) && !field.trains) draw_parameter_widget(context, parameters, field);
  }
  ImGui::PopID();
}

}  // namespace ks::ui
