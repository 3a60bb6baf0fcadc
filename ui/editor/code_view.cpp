#include "ui/editor/code_line.h"
#include "ui/editor/page_view.h"
#include "ui/inspector/parts.h"

namespace ks::ui::code {
namespace {

void fill_box(const Rect& box, ImU32 colour, float rounding = 0) {
  ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, colour, rounding);
}

// The cells of a span that lies within one line.
Rect box_of(const PageView& view, Span span) {
  const Rect across{{view.page.x_of(view.buffer.column_of(span.begin)), 0},
                    {view.page.x_of(view.buffer.column_of(span.end)), 0}};
  return view.page.row(view.buffer.line_of(span.begin), across);
}

void tint_line(const PageView& view, int line) {
  const Rect row = view.page.row(line, view.page.body);
  const TextBuffer& buffer = view.buffer;
  if (view.has_caret && buffer.selection().empty() && line == buffer.line_of(buffer.cursor()))
    fill_box(row, with_alpha(colour::text, 0.055));
  const std::span<const LineNote> notes = view.notes_on(line);
  const auto first = std::ranges::find_if(notes, [](const LineNote& note) { return note.colour != 0; });
  if (line + 1 == view.marks.current_line) {
    fill_box(row, with_alpha(packed(okabe_ito::yellow), is_light_theme() ? 0.4 : 0.16));
  } else if (first != notes.end()) {
    fill_box(row, with_alpha(first->colour, 0.1));
  }
}

void draw_selection(const PageView& view, int line) {
  const Span selected = view.buffer.selection().span();
  const Span whole = view.buffer.line_span(line);
  if (selected.begin > whole.end || selected.end <= whole.begin) return;
  Rect box = box_of(view, {std::max(selected.begin, whole.begin), std::min(selected.end, whole.end)});
  if (selected.end > whole.end) box.max.x += view.page.cell.x;
  fill_box(box, with_alpha(colour::accent_fill, view.has_caret ? 0.85 : 0.55));
}

void draw_matches(const PageView& view, int line) {
  const Span whole = view.buffer.line_span(line);
  auto match = std::ranges::lower_bound(view.matches, whole.begin, {}, &Span::begin);
  // Counting each match's column from the start would take too long in a very long line.
  const float left_column = view.page.scroll.x / view.page.cell.x - 1;
  const std::size_t left = whole.begin + offset_near(view.buffer.line(line), left_column);
  for (; match != view.matches.end() && match->end <= whole.end; ++match) {
    if (match->end < left) continue;
    const Rect box = box_of(view, *match);
    if (box.min.x > view.page.code.max.x) break;
    fill_box(box, with_alpha(packed(okabe_ito::orange), 0.25), em(0.13F));
    if (*match == view.buffer.selection().span())
      ImGui::GetWindowDrawList()->AddRect(box.min, box.max, colour::highlight, em(0.13F), 0, em(0.07F));
  }
}

void draw_brackets(const PageView& view) {
  const std::size_t cursor = view.buffer.cursor();
  for (const std::size_t at : {cursor, cursor - 1}) {
    const std::optional<std::size_t> partner = matching_bracket(view.buffer.text(), view.syntax, at);
    if (!partner) continue;
    for (const std::size_t bracket : {at, *partner})
      fill_box(box_of(view, {bracket, bracket + 1}), with_alpha(colour::accent, 0.3), em(0.13F));
    return;
  }
}

// The word at the note's column, or else the one character there. Past the line's end, the cell after it.
Rect underlined_box(const PageView& view, const LineNote& note) {
  const Span whole = view.buffer.line_span(note.line - 1);
  const std::string_view text = view.buffer.text();
  std::size_t at = whole.begin;
  for (int column = 1; column < note.column && at < whole.end; ++column) at = next_character(text, at);
  Rect box = box_of(view, at < whole.end && is_word_byte(text[at]) ? word_at(text, at) : Span{at, at});
  box.max.x = std::max(box.max.x, box.min.x + view.page.cell.x);
  return box;
}

void draw_wave(const Rect& box, const Rect& visible, ImU32 colour) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const float step = em(0.13F);
  const float left = std::max(box.min.x, visible.min.x);
  const int steps = static_cast<int>(std::ceil((std::min(box.max.x, visible.max.x) - left) / step));
  for (int i = 0; i <= steps; ++i)
    canvas.PathLineTo({left + static_cast<float>(i) * step, box.max.y - (i % 2 == 0 ? 0.5F : 1.5F) * step});
  canvas.PathStroke(colour, 0, em(1) / 14);
}

void draw_underlines(const PageView& view, int line, std::string& help) {
  for (const LineNote& note : view.notes_on(line)) {
    if (note.column <= 0) continue;
    const Rect box = underlined_box(view, note);
    draw_wave(box, view.page.code, note.colour != 0 ? note.colour : colour::quiet_text);
    if (box.contains(ImGui::GetMousePos())) help.append(help.empty() ? "" : "\n\n").append(note.message);
  }
}

void draw_message(const PageView& view, const MessageRow& message) {
  Rect box = view.page.message_box(message);
  fill_box(box, with_alpha(message.colour, 0.12), em(0.2F));
  ImFont* font = view.fonts.small_font;
  ImGui::GetWindowDrawList()->AddText(font, font->FontSize, box.min + vec(em(0.6F), em(0.2F)), message.colour,
                                      message.wrapped_text.c_str(), nullptr, view.page.message_wrap_width());
  fill_box(box.cut_left(em(0.13F)), message.colour);
}

void draw_caret(const PageView& view) {
  const std::size_t cursor = view.buffer.cursor();
  const Rect gap = box_of(view, {cursor, cursor});
  fill_box({gap.min + vec(-em(0.07F), em(0.07F)), gap.max + vec(em(0.07F), -em(0.07F))}, colour::accent);
}

}  // namespace

void tint_lines(const PageView& view) {
  ImGui::PushClipRect(view.page.body.min, view.page.body.max, true);
  for (int line = view.page.first_visible_line(); line <= view.page.last_visible_line(); ++line)
    tint_line(view, line);
  ImGui::PopClipRect();
}

std::string draw_code(const PageView& view) {
  const Page& page = view.page;
  std::string help;
  ImGui::PushClipRect(page.code.min, page.code.max, true);
  if (view.has_caret && view.buffer.selection().empty()) draw_brackets(view);
  for (int line = page.first_visible_line(); line <= page.last_visible_line(); ++line) {
    draw_selection(view, line);
    draw_matches(view, line);
    draw_code_line(view.fonts, {page.x_of(0), page.row(line, page.code).min.y}, view.buffer.line(line),
                   view.syntax.subspan(view.buffer.line_span(line).begin));
    draw_underlines(view, line, help);
  }
  for (const MessageRow& message : page.messages) {
    if (view.shows(message.line)) draw_message(view, message);
  }
  if (view.has_caret) draw_caret(view);
  ImGui::PopClipRect();
  return page.code.contains(ImGui::GetMousePos()) ? help : "";
}

}  // namespace ks::ui::code
