#include "ui/editor/editor_mouse.h"

#include "ui/editor/text_commands.h"

namespace ks::ui::code {
namespace {

// The further the mouse is outside the code, the faster.
void scroll_towards_mouse(Page& page) {
  const float y = ImGui::GetMousePos().y;
  const float distance = y - std::clamp(y, page.code.min.y, page.code.max.y);
  constexpr float distances_per_second = 14;
  page.scroll_to(page.scroll + distance * (distances_per_second * std::min(ImGui::GetIO().DeltaTime, 0.05F)));
}

}  // namespace

void scroll_with_wheel(Page& page) {
  if (!ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) return;
  page.scroll_to(page.scroll - ImGui::GetIO().MouseWheel * 3 * page.cell.y);
}

void MouseSelection::handle(TextBuffer& buffer, Page& page) {
  ImGui::SetCursorScreenPos(page.header.min);
  ImGui::InvisibleButton("text", page.body.max - page.header.min);
  if (!ImGui::IsMousePosValid()) return;
  if (ImGui::IsItemHovered() && page.code.contains(ImGui::GetMousePos()))
    ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
  if (!ImGui::IsItemActive() || page.header.contains(ImGui::GetIO().MouseClickedPos[0])) return;
  if (ImGui::IsItemActivated()) {
    begin(buffer, page);
  } else if (ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
    scroll_towards_mouse(page);
  } else {
    return;
  }
  const Span unit = unit_under_mouse(buffer, page);
  buffer.select(unit.begin < origin_.begin ? Selection{origin_.end, unit.begin}
                                           : Selection{origin_.begin, std::max(unit.end, origin_.end)});
}

void MouseSelection::begin(const TextBuffer& buffer, const Page& page) {
  const int clicks = ImGui::GetMouseClickedCount(ImGuiMouseButton_Left);
  unit_ = clicks == 2 ? Unit::word : Unit::character;
  if (clicks > 2 || ImGui::GetMousePos().x < page.code.min.x) unit_ = Unit::line;
  const std::size_t anchor = buffer.selection().anchor;
  origin_ = ImGui::GetIO().KeyShift ? Span{anchor, anchor} : unit_under_mouse(buffer, page);
}

Span MouseSelection::unit_under_mouse(const TextBuffer& buffer, const Page& page) const {
  const std::size_t at = page.offset_at(buffer, ImGui::GetMousePos());
  if (unit_ == Unit::line) return whole_line(buffer, buffer.line_of(at));
  return unit_ == Unit::word ? word_at(buffer.text(), at) : Span{at, at};
}

}  // namespace ks::ui::code
