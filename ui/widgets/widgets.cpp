#include "ui/widgets/widgets.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cfloat>

namespace ks::ui {

void tooltip(const Context& context, std::string_view help) {
  const bool rested = ImGui::GetTime() - context.view.mouse_moved_at >= tooltip_delay;
  if (help.empty() || !rested || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) return;
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
  ImGui::PushFont(context.fonts.regular);
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(em(22));
  text(help);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
  ImGui::PopFont();
  ImGui::PopStyleVar();
}

void text(std::string_view words, ImU32 colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextUnformatted(words.empty() ? "" : words.begin(), words.empty() ? nullptr : words.end());
  ImGui::PopStyleColor();
}

void paragraph(std::string_view words, ImU32 colour) {
  ImGui::PushTextWrapPos(0);
  text(words, colour);
  ImGui::PopTextWrapPos();
}

void heading(const Context& context, std::string_view words) {
  ImGui::PushFont(context.fonts.bold);
  text(words);
  ImGui::PopFont();
}

void text_at(ImVec2 position, ImVec2 anchor, std::string_view words, ImU32 colour, ImFont* font) {
  if (words.empty()) return;
  if (font == nullptr) font = ImGui::GetFont();
  const ImVec2 size = font->CalcTextSizeA(font->FontSize, FLT_MAX, 0, words.begin(), words.end());
  ImGui::GetWindowDrawList()->AddText(font, font->FontSize,
                                      rounded(position - vec(size.x * anchor.x, size.y * anchor.y)), colour,
                                      words.begin(), words.end());
}

void message_in(const Rect& area, std::string_view words, ImU32 colour) {
  const float wrap = std::clamp(area.width() - em(2), em(4), em(28));
  const ImVec2 size = ImGui::CalcTextSize(words.begin(), words.end(), false, wrap);
  ImGui::GetWindowDrawList()->AddText(nullptr, 0, rounded(area.centre() - size * 0.5F), colour, words.begin(),
                                      words.end(), wrap);
}

float width_of(std::string_view words) {
  return words.empty() ? 0 : ImGui::CalcTextSize(words.begin(), words.end()).x;
}

std::string shortened(std::string words, float width) {
  if (width_of(words) <= width) return words;
  while (!words.empty() && width_of(words + "…") > width) {
    while (words.size() > 1 && (words.back() & 0xC0) == 0x80)
      words.pop_back();  // the rest of a UTF-8 character
    words.pop_back();
  }
  return words + "…";
}

bool button(const Context& context, const char* label, std::string_view help, bool lit, float width) {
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
  Rect area{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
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

bool track_slider(const char* id, float& share, float width) {
  ImGui::InvisibleButton(id, {std::max(width, em(2)), em(1.1F)});
  const Rect area{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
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
  const int before = chosen;
  ImGui::AlignTextToFramePadding();
  text(label);
  tooltip(context, help);
  const float width = std::max(em(7.6F), width_of(choices[chosen]) + em(2.6F));
  align_right(width);
  ImGui::SetNextItemWidth(width);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  context.mark(std::string(id), {corner, corner + vec(width, ImGui::GetFrameHeight())});
  if (ImGui::BeginCombo(fmt::format("##{}", id).c_str(), std::string(choices[chosen]).c_str())) {
    for (int i = 0; i < std::ssize(choices); ++i) {
      if (ImGui::Selectable(std::string(choices[i]).c_str(), i == chosen)) chosen = i;
      context.mark(fmt::format("{} {}", id, choices[i]));
    }
    if (key_pressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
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
  const bool is_open = open;
  const Rect row{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
  text_at({row.min.x, row.centre().y}, {0, 0.5F}, title, colour::text, context.fonts.bold);
  const ImVec2 middle{row.max.x - em(0.5F), row.centre().y};
  const ImVec2 arm = vec(em(0.28F), is_open ? -em(0.14F) : em(0.14F));
  const std::array chevron{middle - arm, middle + vec(0, arm.y), middle + vec(arm.x, -arm.y)};
  ImGui::GetWindowDrawList()->AddPolyline(
      chevron.data(), 3, ImGui::IsItemHovered() ? colour::text : colour::quiet_text, 0, em(1) / 10);
  context.mark(fmt::format("section {}", title));
  tooltip(context, is_open ? "Fold this part away" : "Unfold this part");
  return is_open;
}

void small_paragraph(const Context& context, std::string_view words, ImU32 colour) {
  ImGui::PushFont(context.fonts.small);
  paragraph(words, colour);
  ImGui::PopFont();
}

void plot_title(const Context& context, std::string_view words, const std::string& remark) {
  ImGui::AlignTextToFramePadding();
  heading(context, words);
  if (remark.empty()) return;
  ImGui::SameLine();
  text(shortened(remark, ImGui::GetContentRegionAvail().x), colour::quiet_text);
}

float share_of_row(int items) {
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  return std::floor((ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(items) - gap);
}

bool key_pressed(ImGuiKey key) {
  return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false);
}

std::string format_duration(double milliseconds) {
  if (milliseconds <= 0) return "0";
  const auto in = [](double value, std::string_view unit) {
    int decimals = 0;
    if (value < 99.95) decimals = value < 9.995 ? 2 : 1;
    return fmt::format("{:.{}f} {}", value, decimals, unit);
  };
  if (milliseconds < 0.9995) return in(milliseconds * 1000, "µs");
  return milliseconds < 999.5 ? in(milliseconds, "ms") : in(milliseconds / 1000, "s");
}

}  // namespace ks::ui
