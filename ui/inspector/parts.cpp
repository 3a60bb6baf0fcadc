#include "ui/inspector/parts.h"

#include <algorithm>

namespace ks::ui {

Rect take_row(float height) {
  ImGui::Dummy({std::max(ImGui::GetContentRegionAvail().x, 1.0F), height});
  return last_item();
}

Rect take_square(float largest_side) {
  const float side = std::clamp(ImGui::GetContentRegionAvail().x, 1.0F, largest_side);
  const ImVec2 corner = rounded(take_row(side).centre() - vec(side, side) * 0.5F);
  return {corner, corner + vec(side, side)};
}

bool is_pointed_at(const Rect& area) {
  return ImGui::IsWindowHovered() && area.contains(ImGui::GetMousePos());
}

void step_heading(const Context& context, int number, std::string_view words, std::string_view remark) {
  ImGui::Spacing();
  ImGui::Dummy({em(1.1F), ImGui::GetTextLineHeight()});
  const Rect badge = last_item();
  ImGui::GetWindowDrawList()->AddCircleFilled(badge.centre(), em(0.6F), colour::accent_fill);
  fitted_text(*ImGui::GetWindowDrawList(), badge, std::to_string(number), ink_on(colour::accent_fill));
  ImGui::SameLine();
  heading(context, words);
  const ImVec2 end{remaining_area().max.x, badge.min.y};
  if (ImGui::GetItemRectMax().x + em(0.5F) + width_of(remark) <= end.x) {
    text_at(end, {1, 0}, remark, colour::quiet_text);
  } else if (!remark.empty()) {
    paragraph(remark);
  }
}

void figure_row(std::string_view name, std::string_view value, ImU32 colour) {
  Rect row = take_row(ImGui::GetTextLineHeight());
  text_at(row.min, {0, 0}, name, colour::quiet_text);
  if (width_of(name) + em(0.5F) + width_of(value) > row.width()) row = take_row(ImGui::GetTextLineHeight());
  text_at({row.max.x, row.min.y}, {1, 0}, shortened(std::string(value), row.width()), colour);
}

void outcome_row(const Context& context, std::string_view name, std::string_view value) {
  const Rect row = take_row(em(1.8F));
  ImGui::GetWindowDrawList()->AddRectFilled(row.min, row.max, with_alpha(colour::accent, 0.18), em(0.25F));
  const float top = std::round(row.centre().y - ImGui::GetTextLineHeight() / 2);
  text_at({row.min.x + em(0.5F), top}, {0, 0}, name, colour::text);
  ImGui::SetCursorScreenPos({row.max.x - em(0.7F) - width_of(value), top});
  heading(context, value);
  ImGui::SetCursorScreenPos({row.min.x, row.max.y + ImGui::GetStyle().ItemSpacing.y});
}

void fitted_text(ImDrawList& list, const Rect& box, std::string_view words, ImU32 colour) {
  const ImVec2 full{width_of(words), ImGui::GetFontSize()};
  const float scale = std::min({1.0F, (box.width() - em(0.2F)) / full.x, box.height() / full.y});
  if (words.empty() || scale < 0.6F) return;
  list.AddText(nullptr, full.y * scale, rounded(box.centre() - full * (scale / 2)), colour, words.data(),
               words.data() + words.size());
}

ImU32 with_alpha(ImU32 colour, double alpha) {
  return (colour & ~IM_COL32_A_MASK) | static_cast<ImU32>(std::lround(255 * alpha)) << IM_COL32_A_SHIFT;
}

ImU32 mixed(ImU32 from, ImU32 to, double share) {
  const ImVec4 a = ImGui::ColorConvertU32ToFloat4(from);
  const ImVec4 b = ImGui::ColorConvertU32ToFloat4(to);
  const auto t = static_cast<float>(share);
  return ImGui::ColorConvertFloat4ToU32(
      {std::lerp(a.x, b.x, t), std::lerp(a.y, b.y, t), std::lerp(a.z, b.z, t), 1});
}

ImU32 grey_colour(int level) {
  return IM_COL32(level, level, level, 255);
}

ImU32 weight_colour(double weight, double largest) {
  const double share = weight == 0 ? 0 : 0.15 + 0.85 * std::min(std::abs(weight) / largest, 1.0);
  return mixed(colour::control, packed(weight < 0 ? okabe_ito::orange : okabe_ito::sky_blue), share);
}

ImU32 ink_on(ImU32 background) {
  const ImVec4 parts = ImGui::ColorConvertU32ToFloat4(background);
  return 0.3F * parts.x + 0.59F * parts.y + 0.11F * parts.z > 0.5F ? IM_COL32_BLACK : IM_COL32_WHITE;
}

std::string grouped(std::int64_t number) {
  std::string digits = std::to_string(number);
  for (auto place = std::ssize(digits) - 3; place > (number < 0 ? 1 : 0); place -= 3)
    digits.insert(place, 1, ',');
  return digits;
}

}  // namespace ks::ui
