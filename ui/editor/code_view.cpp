#include "ui/editor/code_line.h"
#include "ui/editor/page_view.h"
#include "ui/inspector/parts.h"

namespace ks::ui::code {
namespace {

void fill_box(const Rect& box, ImU32 colour, float rounding = 0) {
  ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, colour, rounding);
}

std::span<const Row> visible_rows(const PageView& view) {
  const int first = view.page.row_at(view.buffer, view.page.scroll);
  const int last = view.page.row_at(view.buffer, view.page.scroll + view.page.code.height());
  return std::span(view.buffer.rows()).subspan(first, last - first + 1);
}

// The cells of the part of a span that lies in the row.
Rect box_of(const PageView& view, const Row& row, Span span) {
  const auto x_of = [&](std::size_t at) {
    return view.page.x_of(column_in(view.buffer.text(), row, std::clamp(at, row.span.begin, row.span.end)));
  };
  return view.page.band(row, {{x_of(span.begin), 0}, {x_of(span.end), 0}});
}

// The same, in the row where the span begins.
Rect box_of(const PageView& view, Span span) {
  return box_of(view, view.buffer.rows()[view.buffer.row_of(span.begin)], span);
}

void tint_row(const PageView& view, const Row& part) {
  const Rect row = view.page.band(part, view.page.body);
  const int line = part.line;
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

void draw_selection(const PageView& view, const Row& row) {
  const Span selected = view.buffer.selection().span();
  if (selected.begin > row.span.end || selected.end <= row.span.begin) return;
  Rect box = box_of(view, row, selected);
  if (selected.end > row.span.end && row.ends_line) box.max.x += view.page.cell.x;
  fill_box(box, with_alpha(colour::accent_fill, view.has_caret ? 0.85 : 0.55));
}

void draw_matches(const PageView& view, const Row& row) {
  auto match = std::ranges::upper_bound(view.matches, row.span.begin, {}, &Span::end);
  for (; match != view.matches.end() && match->begin < row.span.end; ++match) {
    const Rect box = box_of(view, row, *match);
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

void draw_wave(const Rect& box, ImU32 colour) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const float step = em(0.13F);
  const int steps = static_cast<int>(std::ceil(box.width() / step));
  for (int i = 0; i <= steps; ++i)
    canvas.PathLineTo(
        {box.min.x + static_cast<float>(i) * step, box.max.y - (i % 2 == 0 ? 0.5F : 1.5F) * step});
  canvas.PathStroke(colour, 0, em(1) / 14);
}

void draw_underlines(const PageView& view, int line, std::string& help) {
  for (const LineNote& note : view.notes_on(line)) {
    if (note.column <= 0) continue;
    const Rect box = underlined_box(view, note);
    draw_wave(box, note.colour != 0 ? note.colour : colour::quiet_text);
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
  for (const Row& row : visible_rows(view)) tint_row(view, row);
  ImGui::PopClipRect();
}

std::string draw_code(const PageView& view) {
  const Page& page = view.page;
  std::string help;
  ImGui::PushClipRect(page.code.min, page.code.max, true);
  if (view.has_caret && view.buffer.selection().empty()) draw_brackets(view);
  for (const Row& row : visible_rows(view)) {
    draw_selection(view, row);
    draw_matches(view, row);
    draw_code_line(view.fonts, {page.x_of(row.indent), page.band(row, page.code).min.y},
                   view.buffer.part(row.span), view.syntax.subspan(row.span.begin));
  }
  for (int line = page.first_visible_line(); line <= page.last_visible_line(); ++line)
    draw_underlines(view, line, help);
  for (const MessageRow& message : page.messages) {
    if (view.shows(message.line)) draw_message(view, message);
  }
  if (view.has_caret) draw_caret(view);
  ImGui::PopClipRect();
  return page.code.contains(ImGui::GetMousePos()) ? help : "";
}

}  // namespace ks::ui::code
