#include "ui/editor/find_bar.h"

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include "ui/editor/text_search.h"
#include "ui/shell/imgui_version.h"
#include "ui/widgets/widgets.h"

namespace ks::ui::code {
namespace {

ImVec2 bar_padding() {
  return {em(0.4F), em(0.3F)};
}

float count_width() {
  return em(4);
}

// Returns whether Enter was pressed in it, after which it keeps the keyboard.
bool search_field(const Context& context, const char* landmark, const char* hint, std::string& value,
                  float width) {
  ImGui::SetNextItemWidth(width);
  const bool entered =
      ImGui::InputTextWithHint(fmt::format("##{}", hint).c_str(), hint, &value,
                               ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  context.mark(landmark);
  if (entered) ImGui::SetKeyboardFocusHere(-1);
  return entered;
}

}  // namespace

void FindBar::open(const TextBuffer& buffer, bool to_replace) {
  const std::string_view selected = buffer.part(buffer.selection().span());
  if (!selected.empty() && selected.find('\n') == std::string_view::npos) wanted_ = selected;
  replaces_ = to_replace || (open_ && replaces_);
  open_ = takes_keyboard_ = true;
  ++openings_;
}

float FindBar::height() const {
  const float row = ImGui::GetFrameHeight() + bar_padding().y;
  return (replaces_ ? 2 * row : row) + bar_padding().y;
}

void FindBar::select_match(TextBuffer& buffer, bool backwards) {
  (backwards ? select_previous_match : select_next_match)(buffer, find_all(buffer.text(), wanted_));
}

std::span<const Span> FindBar::matches(const TextBuffer& buffer) {
  if (!open_) return {};
  if (searched_.first != buffer.revision() || searched_.second != wanted_) {
    searched_ = {buffer.revision(), wanted_};
    matches_ = find_all(buffer.text(), wanted_);
  }
  return matches_;
}

void FindBar::draw(const Context& context, const Rect& area, TextBuffer& buffer) {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, colour::popup);
  panel("find", area, bar_padding(), no_scrolling, [&] {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, vec(em(0.25F), bar_padding().y));
    const float beside = count_width() + buttons_width({"↑", "↓", "Replace…", "×"}) + em(0.5F);
    const float field_width = std::clamp(ImGui::GetContentRegionAvail().x - beside, em(3), em(20));
    draw_find_row(context, buffer, field_width);
    if (replaces_) draw_replace_row(context, buffer, field_width);
    ImGui::PopStyleVar();
    ImGui::PushClipRect(area.min, area.max, false);
    ImGui::GetWindowDrawList()->AddRectFilled({area.min.x, area.max.y - 1}, area.max, colour::line);
    ImGui::PopClipRect();
  });
  ImGui::PopStyleColor();
}

void FindBar::draw_find_row(const Context& context, TextBuffer& buffer, float field_width) {
  const std::string before = wanted_;
  // An active field ignores changes to its text, so each opening gets a new one.
  ImGui::PushID(openings_);
  if (std::exchange(takes_keyboard_, false)) imgui::focus_next_field();
  if (search_field(context, "editor find", "Find", wanted_, field_width))
    select_match(buffer, ImGui::GetIO().KeyShift);
  ImGui::PopID();
  if (wanted_ != before) select_match_from(buffer, matches(buffer), buffer.selection().span().begin);
  ImGui::SameLine();
  draw_count(buffer);
  ImGui::SameLine();
  if (button(context, "↑", "Previous match (Shift+Enter)")) select_match(buffer, true);
  ImGui::SameLine();
  if (button(context, "↓", "Next match (Enter or F3)")) select_match(buffer, false);
  ImGui::SameLine();
  toggle(context, "Replace…", replaces_, "Replace what is found (Ctrl+H)");
  align_right(buttons_width({"×"}));
  if (button(context, "×", "Close (Esc)")) close();
}

void FindBar::draw_count(const TextBuffer& buffer) {
  ImGui::Dummy({count_width(), ImGui::GetFrameHeight()});
  if (wanted_.empty()) return;
  const std::span<const Span> all = matches(buffer);
  const auto selected = std::ranges::find(all, buffer.selection().span());
  std::string count = all.empty() ? "No match" : fmt::format("{} found", all.size());
  if (selected != all.end()) count = fmt::format("{} of {}", selected - all.begin() + 1, all.size());
  text_at(last_item().centre(), {0.5F, 0.5F}, count, all.empty() ? colour::bad : colour::quiet_text);
}

void FindBar::draw_replace_row(const Context& context, TextBuffer& buffer, float field_width) {
  const bool entered = search_field(context, "editor replace", "Replace with", replacement_, field_width);
  ImGui::SameLine();
  if (button(context, "Replace", "Replace this match, and go to the next (Enter)") || entered)
    replace_match(buffer, wanted_, replacement_);
  ImGui::SameLine();
  if (button(context, "Replace all", "Replace every match, as one step to undo"))
    replace_all(buffer, wanted_, replacement_);
}

}  // namespace ks::ui::code
