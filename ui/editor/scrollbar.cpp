#include "ui/editor/scrollbar.h"

#include <ranges>

namespace ks::ui::code {
namespace {

// Returns the scroll position that the user wants. A click beside the thumb brings the thumb there.
float draw_thumb(const Page& page) {
  const Rect& track = page.scrollbar;
  const float scroll = page.scroll;
  const float content = page.content_height();
  const float hidden = content - page.code.height();
  const float room = track.height();
  const float thumb_length = std::max(room * (1 - hidden / content), em(1.5F));
  const float travel = room - thumb_length;
  if (hidden <= 0 || travel <= 0 || track.width() <= 0) return scroll;

  ImGui::SetCursorScreenPos(track.min);
  ImGui::InvisibleButton("scrollbar", track.size());
  float start = scroll / hidden * travel;
  const bool dragged = ImGui::IsItemActive() && ImGui::IsMousePosValid();
  if (dragged) {
    const float mouse = ImGui::GetMousePos().y - track.min.y;
    float& grip = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("scrollbar"));
    if (ImGui::IsItemActivated())
      grip = mouse >= start && mouse <= start + thumb_length ? mouse - start : thumb_length / 2;
    start = std::clamp(mouse - grip, 0.0F, travel);
  }
  Rect thumb = track;
  thumb.min.y += std::round(start);
  thumb.max.y = thumb.min.y + std::round(thumb_length);
  const ImVec2 inset = vec(em(0.13F), em(0.13F));
  ImGui::GetWindowDrawList()->AddRectFilled(
      thumb.min + inset, thumb.max - inset,
      dragged || ImGui::IsItemHovered() ? colour::quiet_text : colour::control_hovered, em(0.25F));
  return dragged ? start / travel * hidden : scroll;
}

void draw_tick(const Page& page, int line, ImU32 colour) {
  const Rect& track = page.scrollbar;
  const float share = (page.top_of(line) + page.cell.y / 2) / page.content_height();
  const float y = std::round(track.min.y + share * track.height());
  ImGui::GetWindowDrawList()->AddRectFilled({track.min.x + em(0.07F), y},
                                            {track.max.x - em(0.07F), y + em(0.13F)}, colour);
}

}  // namespace

void draw_scrollbar(Page& page, const EditorMarks& marks) {
  page.scroll_to(draw_thumb(page));
  if (page.content_height() <= page.code.height()) return;
  for (const LineNote& note : std::views::reverse(marks.notes)) draw_tick(page, note.line - 1, note.colour);
  if (marks.current_line > 0) draw_tick(page, marks.current_line - 1, colour::highlight);
}

}  // namespace ks::ui::code
