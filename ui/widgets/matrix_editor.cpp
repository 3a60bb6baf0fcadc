#include "ui/widgets/matrix_editor.h"

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "ui/inspector/parts.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

void choose_preset(const Context& context, const Field& field, Matrix& matrix) {
  std::vector<std::string_view> names;
  names.reserve(field.presets.size() + 1);
  for (const Preset& preset : field.presets) names.push_back(preset.name);
  int chosen = static_cast<int>(std::ranges::find(field.presets, FieldValue(matrix), &Preset::value) -
                                field.presets.begin());
  if (chosen == std::ssize(field.presets)) names.emplace_back("your own");
  if (chooser(context, field.name, field.label, chosen, names, field.help))
    matrix = std::get<Matrix>(field.presets.at(chosen).value);
}

void choose_side(const Context& context, const Field& field, const char* label, int& side) {
  const int step = field.odd ? 2 : 1;
  std::vector<std::string> sides;
  for (int each = 1; each <= field.max_matrix_side; each += step) sides.push_back(std::to_string(each));
  int chosen = (side - 1) / step;
  chooser(context, label, label, chosen, std::vector<std::string_view>(sides.begin(), sides.end()),
          "The numbers stay around the centre, and new ones are 0");
  side = 1 + chosen * step;
}

struct CellStyle {
  double largest;  // of the numbers' magnitudes
  bool whole;      // whether all numbers are, in which case dragging keeps them so
};

// ImGui shows the number only while it is typed. Otherwise it is drawn here, as small as its cell needs.
void edit_cell(const Context& context, const Field& field, const CellStyle& style, double& number) {
  const ImU32 fill = weight_colour(number, style.largest);
  const bool typing =
      ImGui::GetIO().WantTextInput && context.interaction.typed_cell == ImGui::GetID("##cell");
  ImGui::PushStyleColor(ImGuiCol_FrameBg, fill);
  ImGui::PushStyleColor(ImGuiCol_FrameBgHovered, fill);
  ImGui::PushStyleColor(ImGuiCol_Text, typing ? ImU32{colour::text} : 0U);
  double edited = number;
  ImGui::DragScalar("##cell", ImGuiDataType_Double, &edited,
                    style.whole ? 0.08F : static_cast<float>(style.largest / 200), &field.min, &field.max,
                    style.whole ? "%.0f" : "%.3g", ImGuiSliderFlags_AlwaysClamp);
  ImGui::PopStyleColor(3);
  // Adding 0 turns a dragged -0 into 0.
  if (std::isfinite(edited)) number = std::clamp(edited, field.min, field.max) + 0.0;
  const bool active = ImGui::IsItemActive();
  if (active) context.interaction.typed_cell = ImGui::GetID("##cell");
  if (!typing || !active)
    fitted_text(*ImGui::GetWindowDrawList(), last_item(), fmt::format("{:.4g}", number),
                active ? colour::text : ink_on(fill));
  tooltip(context, fmt::format("{}\nDrag sideways, or double-click to type. Tab goes to the next.", number));
}

void edit_cells(const Context& context, const Field& field, Matrix& matrix) {
  const auto [columns, rows] = matrix.size;
  CellStyle style{
      0, std::ranges::all_of(matrix.values, [](double number) { return number == std::round(number); })};
  for (const double number : matrix.values) style.largest = std::max(style.largest, std::abs(number));

  // A grid that would have unreadably narrow cells scrolls sideways.
  const float gap = 2;
  const float room = ImGui::GetContentRegionAvail().x;
  const float width = std::max(std::floor((room + gap) / static_cast<float>(columns)) - gap, em(1.7F));
  const bool scrolls = static_cast<float>(columns) * (width + gap) - gap > room;
  const float padding = rows > 5 ? 1 : ImGui::GetStyle().FramePadding.y;
  const float height = static_cast<float>(rows) * (ImGui::GetFontSize() + 2 * padding + gap) - gap;
  ImGui::BeginChild("cells", {room, height + (scrolls ? ImGui::GetStyle().ScrollbarSize + gap : 0)}, 0,
                    scrolls ? ImGuiWindowFlags_HorizontalScrollbar : no_scrolling);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {2, padding});
  for (int i = 0; i < columns * rows; ++i) {
    if (i % columns > 0) ImGui::SameLine();
    ImGui::PushID(i);
    ImGui::SetNextItemWidth(width);
    edit_cell(context, field, style, matrix.values[i]);
    context.mark(fmt::format("{} {} {}", field.name, i % columns, i / columns));
    ImGui::PopID();
  }
  ImGui::PopStyleVar(2);
  ImGui::EndChild();
}

// The line takes effect whenever it is valid, and says why while it is not.
void edit_as_text(const Context& context, const Field& field, Matrix& matrix) {
  std::string line = format_matrix(matrix);
  ImGui::SetNextItemWidth(-1);
  ImGui::PushFont(context.fonts.small_font);
  ImGui::InputText("##line", &line, ImGuiInputTextFlags_AutoSelectAll);
  ImGui::PopFont();
  context.mark(field.name + " text");
  tooltip(context, "All of the numbers, to copy or to paste over. Semicolons part the rows.");
  if (!ImGui::IsItemActive()) return;
  try {
    matrix = std::get<Matrix>(parse_value(field, line));
  } catch (const UsageError& error) {
    small_paragraph(context, error.what(), colour::bad);
    context.mark(field.name + " problem");
  }
}

}  // namespace

Matrix edit_matrix(const Context& context, const Field& field, Matrix matrix) {
  choose_preset(context, field, matrix);
  edit_cells(context, field, matrix);
  Size size = matrix.size;
  choose_side(context, field, "Columns", size.width);
  choose_side(context, field, "Rows", size.height);
  if (const Matrix resized = matrix.resized(size); accepts(field, resized)) matrix = resized;
  edit_as_text(context, field, matrix);
  return matrix;
}

}  // namespace ks::ui
