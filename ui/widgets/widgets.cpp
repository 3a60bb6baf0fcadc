#include "ui/widgets/widgets.h"

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <array>

#include "ui/shell/imgui_version.h"

namespace ks::ui {
namespace {

// Takes a control's place in a figure, so that the lines stay as they are.
bool left_out() {
  ImGui::Dummy({0, ImGui::GetFrameHeight()});
  return false;
}

}  // namespace

void tooltip(const Context& context, std::string_view help) {
  const bool rested = ImGui::GetTime() - context.interaction.mouse_moved_at >= tooltip_delay;
  if (help.empty() || !rested || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) return;
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
  ImGui::PushFont(context.fonts.regular);
  ImGui::BeginTooltip();
  paragraph_within(em(21.5F), help);
  ImGui::EndTooltip();
  ImGui::PopFont();
  ImGui::PopStyleVar();
}

bool button(const Context& context, const char* label, std::string_view help, bool lit, float width) {
  if (context.is_figure) return left_out();
  note_characters(label);
  ImGui::PushStyleColor(ImGuiCol_Button, lit ? colour::accent_fill : colour::control);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, lit ? colour::accent_fill : colour::control_hovered);
  const bool pressed = ImGui::Button(label, {width, 0});
  ImGui::PopStyleColor(2);
  context.mark(label);
  tooltip(context, help);
  return pressed;
}

bool toggle(const Context& context, const char* label, bool& value, std::string_view help) {
  const bool pressed = button(context, label, help, value);
  if (pressed) value = !value;
  return pressed;
}

bool checkbox(const Context& context, const char* label, bool& value, std::string_view help) {
  if (context.is_figure) return left_out();
  note_characters(label);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, em(0.1F)});
  const bool changed = ImGui::Checkbox(label, &value);
  ImGui::PopStyleVar();
  context.mark(label);
  tooltip(context, help);
  return changed;
}

bool tab(const Context& context, const char* label, bool selected, std::string_view help) {
  ImGui::PushFont(context.fonts.bold);
  const bool pressed = ImGui::InvisibleButton(label, {width_of(label) + em(0.5F), ImGui::GetFrameHeight()});
  Rect area = last_item();
  text_at(area.centre(), {0.5F, 0.5F}, label,
          selected || ImGui::IsItemHovered() ? colour::text : colour::quiet_text);
  ImGui::PopFont();
  const Rect underline = area.cut_bottom(em(0.14F));
  if (selected) ImGui::GetWindowDrawList()->AddRectFilled(underline.min, underline.max, colour::accent);
  context.mark(label);
  tooltip(context, help);
  return pressed;
}

float buttons_width(std::initializer_list<const char*> labels) {
  const ImGuiStyle& style = ImGui::GetStyle();
  float width = -style.ItemSpacing.x;
  for (const char* label : labels) width += width_of(label) + 2 * style.FramePadding.x + style.ItemSpacing.x;
  return width;
}

void align_right(float width) {
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImGui::GetContentRegionAvail().x - width));
}

void align_buttons_right(std::initializer_list<const char*> labels) {
  const float width = buttons_width(labels);
  if (last_item().max.x + ImGui::GetStyle().ItemSpacing.x + width <= remaining_area().max.x)
    ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImGui::GetContentRegionAvail().x - width));
}

void panel(const char* name, const Rect& area, ImVec2 padding, ImGuiWindowFlags flags,
           const std::function<void()>& draw) {
  ImGui::SetCursorScreenPos(area.min);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  const bool visible = imgui::begin_padded_child(name, area.size(), flags);
  ImGui::PopStyleVar();
  imgui::smooth_edges_by_one_pixel();
  if (visible) draw();
  ImGui::EndChild();
}

bool track_slider(const char* id, float& share, float width) {
  ImGui::InvisibleButton(id, {std::max(width, em(2)), em(1.1F)});
  const Rect area = last_item();
  const float knob = slider_knob_radius();
  const float travel = area.width() - 2 * knob;
  const bool dragged = ImGui::IsItemActive() && ImGui::IsMousePosValid();
  if (dragged) share = (ImGui::GetMousePos().x - area.min.x - knob) / travel;
  share = std::clamp(share, 0.0F, 1.0F);

  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ImVec2 at{area.min.x + knob + share * travel, std::round(area.centre().y)};
  const float half = em(0.13F);
  canvas.AddRectFilled({area.min.x, at.y - half}, {area.max.x, at.y + half},
                       ImGui::GetColorU32(colour::control_hovered), half);
  canvas.AddRectFilled({area.min.x, at.y - half}, {at.x, at.y + half}, ImGui::GetColorU32(colour::accent),
                       half);
  canvas.AddCircleFilled(
      at, knob, ImGui::GetColorU32(dragged || ImGui::IsItemHovered() ? colour::text : colour::accent));
  return dragged;
}

void doubling_slider(const Context& context, const char* label, float& value, float least, float doublings,
                     std::string_view help) {
  text(label);
  ImGui::SameLine();
  float share = std::log2(value / least) / doublings;
  if (track_slider(label, share, ImGui::GetContentRegionAvail().x))
    value = least * std::exp2(share * doublings);
  context.mark(label);
  tooltip(context, help);
}

bool chooser(const Context& context, std::string_view id, std::string_view label, int& chosen,
             std::span<const std::string_view> choices, std::string_view help) {
  if (context.is_figure) {
    ImGui::AlignTextToFramePadding();
    text(fmt::format("{}: {}", label, choices[chosen]), colour::quiet_text);
    return false;
  }
  const int before = chosen;
  ImGui::AlignTextToFramePadding();
  text(label);
  tooltip(context, help);
  const float room = ImGui::GetContentRegionAvail().x - width_of(label) - em(0.5F);
  const float width = std::max(em(7.6F), std::min(width_of(choices[chosen]) + em(2.6F), room));
  align_right(width);
  ImGui::SetNextItemWidth(width);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  context.mark(std::string(id), {corner, corner + vec(width, ImGui::GetFrameHeight())});
  if (ImGui::BeginCombo(fmt::format("##{}", id).c_str(), std::string(choices[chosen]).c_str())) {
    for (int i = 0; i < std::ssize(choices); ++i) {
      note_characters(choices[i]);
      if (ImGui::Selectable(std::string(choices[i]).c_str(), i == chosen)) chosen = i;
      context.mark(fmt::format("{} {}", id, choices[i]));
    }
    close_popup_on_escape();
    ImGui::EndCombo();
  } else {
    tooltip(context, help);
  }
  return chosen != before;
}

bool number_row(const Context& context, const char* label, double& value, const NumberRange& range,
                std::string_view help) {
  ImGui::AlignTextToFramePadding();
  text(label);
  tooltip(context, help);
  align_right(em(7.6F));
  ImGui::SetNextItemWidth(em(7.6F));
  double wanted = value;
  const bool changed =
      ImGui::DragScalar(fmt::format("##{}", label).c_str(), ImGuiDataType_Double, &wanted, range.speed,
                        &range.least, &range.most, range.format.c_str(), ImGuiSliderFlags_AlwaysClamp) &&
      std::isfinite(wanted);
  context.mark(label);
  tooltip(context, fmt::format("{}. Drag, or double-click to type.", help));
  if (changed) value = wanted;
  return changed;
}

bool section(const Context& context, const char* title, bool open_at_first) {
  ImGui::Dummy({0, 0});
  ImGui::Separator();
  bool& open = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID(title), open_at_first);
  if (ImGui::InvisibleButton(title, {std::max(ImGui::GetContentRegionAvail().x, 1.0F), em(1.3F)}))
    open = !open;
  Pointer& pointer = context.interaction.lesson.pointer;
  if (!pointer.is_found) pointer.section = title;
  open |= pointer.frames_to_reveal > 0 && pointer.section == title;
  const bool is_open = open || (pointer.is_sought() && pointer.place == Pointer::Place::controls);
  const Rect row = last_item();
  text_at({row.min.x, row.centre().y}, {0, 0.5F}, title, colour::text, context.fonts.bold);
  draw_chevron({row.max.x - em(0.5F), row.centre().y}, is_open,
               ImGui::IsItemHovered() ? colour::text : colour::quiet_text);
  context.mark(fmt::format("section {}", title));
  tooltip(context, is_open ? "Fold this part away" : "Unfold this part");
  return is_open;
}

float share_of_row(int items) {
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  return std::floor((ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(items) - gap);
}

void same_line_if_room(float width) {
  if (last_item().max.x + ImGui::GetStyle().ItemSpacing.x + width <= remaining_area().max.x)
    ImGui::SameLine();
}

bool text_field(const Context& context, const char* name, const char* hint, std::string& value, float width) {
  note_characters(value);
  ImGui::SetNextItemWidth(width);
  const bool changed = ImGui::InputTextWithHint(fmt::format("##{}", name).c_str(), hint, &value);
  context.mark(name);
  if (!value.empty() && !ImGui::IsItemActive()) tooltip(context, hint);
  return changed;
}

bool begin_dialog(const char* name, bool wanted) {
  if (wanted && !ImGui::IsPopupOpen(name)) ImGui::OpenPopup(name);
  ImGui::SetNextWindowPos(ImGui::GetIO().DisplaySize * 0.5F, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({em(28), 0});
  if (!ImGui::BeginPopupModal(name, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove))
    return false;
  if (wanted) return true;
  ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return false;
}

void draw_chevron(ImVec2 middle, bool points_up, ImU32 colour) {
  const ImVec2 arm = vec(em(0.28F), points_up ? -em(0.14F) : em(0.14F));
  const std::array chevron{middle - arm, middle + vec(0, arm.y), middle + vec(arm.x, -arm.y)};
  ImGui::GetWindowDrawList()->AddPolyline(chevron.data(), 3, colour, 0, em(1) / 10);
}

bool enter_pressed() {
  return !ImGui::IsWindowAppearing() &&
         (imgui::key_pressed(GLFW_KEY_ENTER) || imgui::key_pressed(GLFW_KEY_KP_ENTER));
}

bool escape_pressed() {
  return !ImGui::IsWindowAppearing() && imgui::key_pressed(GLFW_KEY_ESCAPE);
}

void close_popup_on_escape() {
  if (escape_pressed()) ImGui::CloseCurrentPopup();
}

}  // namespace ks::ui
