#include "ui/editor/page_view.h"
#include "ui/inspector/parts.h"
#include "ui/widgets/text.h"

namespace ks::ui::code {
namespace {

bool is_under_mouse(const Rect& area) {
  return area.contains(ImGui::GetMousePos());
}

void draw_header(const PageView& view, std::string& help) {
  const Rect& header = view.page.header;
  if (header.height() <= 0) return;
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(header.min, header.max, colour::panel);
  canvas.AddRectFilled({header.min.x, header.max.y - 1}, header.max, colour::line);
  for (std::size_t i = 0; i < view.page.margins.size(); ++i) {
    const Rect box{{view.page.margins[i].min.x, header.min.y}, {view.page.margins[i].max.x, header.max.y}};
    text_at({box.max.x - em(0.25F), box.centre().y}, {1, 0.5F}, view.marks.columns[i].title,
            colour::quiet_text);
    if (is_under_mouse(box)) help = view.marks.columns[i].help;
  }
}

void draw_number(const PageView& view, int line) {
  const Rect box = view.page.first_band(line, view.page.numbers);
  const bool has_cursor = line == view.buffer.line_of(view.buffer.cursor());
  text_at({box.max.x - em(0.25F), box.centre().y}, {1, 0.5F}, std::to_string(line + 1),
          has_cursor ? colour::text : with_alpha(colour::quiet_text, 0.7), view.fonts.code);
}

void draw_dot(const PageView& view, int line, std::string& help) {
  const std::span<const LineNote> notes = view.notes_on(line);
  const auto first = std::ranges::find_if(notes, [](const LineNote& note) { return note.colour != 0; });
  if (first == notes.end()) return;
  const Rect box = view.page.first_band(line, view.page.dots);
  if (line + 1 != view.marks.current_line)  // the arrow stands there
    ImGui::GetWindowDrawList()->AddCircleFilled(box.centre(), em(0.25F), first->colour);
  if (!is_under_mouse({box.min, {view.page.numbers.max.x, box.max.y}})) return;
  for (const LineNote& note : notes) {
    if (!note.message.empty()) help.append(help.empty() ? "" : "\n\n").append(note.message);
  }
}

void draw_cell(const MarginCell& cell, const Rect& box) {
  const ImU32 ink = cell.colour != 0 ? cell.colour : colour::quiet_text;
  if (cell.share >= 0) {
    const ImVec2 inset = vec(em(0.07F), em(0.13F));
    Rect bar{box.min + inset, box.max - inset};
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(bar.min, bar.max, with_alpha(ink, 0.07), em(0.13F));
    bar = bar.cut_left(std::round(std::min(cell.share, 1.0F) * bar.width()));
    canvas.AddRectFilled(bar.min, bar.max, with_alpha(ink, 0.2), em(0.13F));
  }
  text_at({box.max.x - em(0.25F), box.centre().y}, {1, 0.5F}, shortened(cell.text, box.width() - em(0.25F)),
          ink);
}

void draw_margins(const PageView& view, std::string& help) {
  for (const MarginRow& row : view.marks.rows) {
    if (!view.shows(row.line - 1)) continue;
    for (std::size_t i = 0; i < std::min(row.cells.size(), view.page.margins.size()); ++i) {
      if (row.cells[i].text.empty()) continue;
      const Rect box = view.page.first_band(row.line - 1, view.page.margins[i]);
      draw_cell(row.cells[i], box);
      if (is_under_mouse(box)) help = row.cells[i].help;
    }
  }
}

void draw_rule(const Page& page) {
  ImGui::GetWindowDrawList()->AddRectFilled(page.code.min, {page.code.min.x + 1, page.code.max.y},
                                            with_alpha(colour::line, 0.7));
}

void draw_arrow(const PageView& view) {
  if (view.marks.current_line == 0) return;
  const ImVec2 middle = view.page.first_band(view.marks.current_line - 1, view.page.dots).centre();
  ImGui::GetWindowDrawList()->AddTriangleFilled(middle + vec(-em(0.2F), -em(0.33F)),
                                                middle + vec(em(0.33F), 0),
                                                middle + vec(-em(0.2F), em(0.33F)), colour::highlight);
}

}  // namespace

std::string draw_gutter(const PageView& view) {
  const Page& page = view.page;
  std::string help;
  ImGui::PushFont(view.fonts.small_font);
  ImGui::PushClipRect(page.body.min, page.body.max, true);
  for (int line = page.first_visible_line(); line <= page.last_visible_line(); ++line) {
    draw_number(view, line);
    draw_dot(view, line, help);
  }
  draw_margins(view, help);
  draw_rule(page);
  draw_arrow(view);
  ImGui::PopClipRect();
  if (!is_under_mouse(page.body)) help.clear();
  draw_header(view, help);
  ImGui::PopFont();
  return help;
}

}  // namespace ks::ui::code
