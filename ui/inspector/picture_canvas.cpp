#include "ui/inspector/picture_canvas.h"

#include <algorithm>

#include "ui/widgets/widgets.h"

namespace ks::ui {

Footprint PictureCanvas::visible() const {
  const ImVec2 first = (list.GetClipRectMin() - corner) * (1 / zoom);
  const ImVec2 last = (list.GetClipRectMax() - corner) * (1 / zoom);
  return {first.x, first.y, last.x, last.y};
}

void PictureCanvas::fill(const Footprint& area, ImU32 colour) const {
  list.AddRectFilled(rounded(at(area.left, area.top)), rounded(at(area.right, area.bottom)), colour);
}

void PictureCanvas::outline(const Footprint& area, ImU32 colour) const {
  const Rect inner{at(area.left, area.top), at(area.right, area.bottom)};
  const ImVec2 half =
      vec(std::max(inner.width(), 2 * stroke) + stroke, std::max(inner.height(), 2 * stroke) + stroke) * 0.5F;
  const ImVec2 first = rounded(inner.centre() - half);
  const ImVec2 last = rounded(inner.centre() + half);
  list.AddRect(first, last, mark_edge, 0, 0, stroke + 2);
  list.AddRect(first, last, colour, 0, 0, stroke);
}

void PictureCanvas::label(ImVec2 position, ImVec2 anchor, std::string_view words, ImU32 colour) const {
  const ImVec2 padding{em(0.3F), em(0.1F)};
  const ImVec2 size = vec(width_of(words), ImGui::GetFontSize()) + padding * 2;
  const ImVec2 wanted = position - vec(size.x * anchor.x, size.y * anchor.y);
  const ImVec2 least = list.GetClipRectMin();
  const ImVec2 most = list.GetClipRectMax() - size;
  const ImVec2 first =
      rounded({std::max(std::min(wanted.x, most.x), least.x), std::max(std::min(wanted.y, most.y), least.y)});
  list.AddRectFilled(first, first + size, mark_edge, em(0.2F));
  list.AddText(first + padding, colour, words.data(), words.data() + words.size());
}

}  // namespace ks::ui
