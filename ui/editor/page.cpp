#include "ui/editor/page.h"

#include "ui/editor/code_line.h"
#include "ui/widgets/text.h"

namespace ks::ui::code {
namespace {

float times(int count, float length) {
  return static_cast<float>(count) * length;
}

void cut_parts(Page& page, Rect area, const EditorMarks& marks, int line_count) {
  page.header = area.cut_top(marks.columns.empty() ? 0 : page.cell.y);
  page.scrollbar = area.cut_right(ImGui::GetStyle().ScrollbarSize);
  page.body = area;
  const int digits = std::max(static_cast<int>(std::to_string(line_count).size()), 2);
  page.dots = area.cut_left(em(0.75F));
  page.numbers = area.cut_left(times(digits, page.cell.x) + em(0.25F));
  page.margins.clear();
  for (const MarginColumn& column : marks.columns) {
    const float width = std::ceil(width_of(column.title)) + em(0.5F);
    // In a narrow editor, the code comes first.
    if (area.width() - width < em(12)) break;
    page.margins.push_back(area.cut_left(width));
  }
  page.code = area;
}

void stack_lines(Page& page, const EditorMarks& marks, const TextBuffer& buffer) {
  page.messages.clear();
  page.line_tops.assign(1, std::round(page.cell.y / 5));
  const float width = page.message_wrap_width();
  auto note = marks.notes.begin();
  for (const Row& row : buffer.rows()) {
    if (!row.ends_line) continue;
    float bottom = page.line_tops.back() + times(row.part + 1, page.cell.y);
    for (; note != marks.notes.end() && note->line <= row.line + 1; ++note) {
      if (!note->shows_message || note->message.empty()) continue;
      std::string words = wrapped(note->message, width);
      const float height =
          std::round(ImGui::CalcTextSize(words.c_str(), nullptr, false, width).y + em(0.65F));
      page.messages.push_back({row.line, note->colour != 0 ? note->colour : colour::quiet_text,
                               std::move(words), bottom, height});
      bottom += height;
    }
    page.line_tops.push_back(bottom);
  }
}

}  // namespace

void Page::lay_out(const Fonts& fonts, Rect area, const EditorMarks& marks, TextBuffer& buffer) {
  const int top_line = first_visible_line();
  const float past_top = scroll - top_of(top_line);
  const bool is_at_top = scroll == 0;
  cell = cell_size(fonts);
  ImGui::PushFont(fonts.small_font);
  cut_parts(*this, {rounded(area.min), rounded(area.max)}, marks, buffer.line_count());
  buffer.wrap_at(std::max(static_cast<int>((code.width() - em(0.4F)) / cell.x), 8));
  stack_lines(*this, marks, buffer);
  ImGui::PopFont();
  scroll_to(is_at_top ? 0 : top_of(top_line) + past_top);
}

int Page::line_at(float y) const {
  const auto next = std::ranges::upper_bound(line_tops, y) - line_tops.begin();
  return std::clamp(static_cast<int>(next) - 1, 0, line_count() - 1);
}

int Page::row_at(const TextBuffer& buffer, float y) const {
  const std::vector<Row>& rows = buffer.rows();
  const auto next = std::ranges::upper_bound(rows, y, {}, [this](const Row& row) { return top_of(row); });
  return std::max(static_cast<int>(next - rows.begin()) - 1, 0);
}

float Page::x_of(int column) const {
  return code.min.x + em(0.25F) + times(column, cell.x);
}

Rect Page::band(const Row& row, const Rect& across) const {
  const float top = code.min.y + top_of(row) - std::round(scroll);
  return {{across.min.x, top}, {across.max.x, top + cell.y}};
}

Rect Page::message_box(const MessageRow& message) const {
  const float top = code.min.y + message.top - std::round(scroll);
  return {{code.min.x + em(0.25F), top + em(0.13F)},
          {code.max.x - em(0.25F), top + message.height - em(0.13F)}};
}

float Page::message_wrap_width() const {
  return std::max(code.width() - em(1.6F), em(4));
}

std::size_t Page::offset_at(const TextBuffer& buffer, ImVec2 point) const {
  const Row& row = buffer.rows()[row_at(buffer, point.y - code.min.y + scroll)];
  return offset_in(buffer.text(), row, (point.x - x_of(0)) / cell.x);
}

void Page::scroll_to(float wanted) {
  scroll = std::max(std::min(wanted, content_height() - code.height()), 0.0F);
}

void Page::reveal(const Row& row) {
  const float gap = std::round(cell.y / 2);
  const float bottom = row.ends_line ? top_of(row.line + 1) : top_of(row) + cell.y;
  scroll_to(std::min(std::max(scroll, bottom + gap - code.height()), top_of(row) - gap));
}

void Page::bring_into_view(int line) {
  const float top = top_of(line);
  const float bottom = top_of(line + 1);
  if (top >= scroll && bottom <= scroll + code.height()) return;
  scroll_to(std::min(std::round((top + bottom - code.height()) / 2), top));
}

}  // namespace ks::ui::code
