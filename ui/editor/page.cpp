#include "ui/editor/page.h"

#include "ui/editor/code_line.h"
#include "ui/widgets/text.h"

namespace ks::ui::code {
namespace {

float times(int count, float length) {
  return static_cast<float>(count) * length;
}

void cut_gutter(Page& page, Rect& area, const EditorMarks& marks) {
  const int digits = std::max(static_cast<int>(std::to_string(page.line_count).size()), 2);
  page.dots = area.cut_left(em(1));
  page.numbers = area.cut_left(times(digits, page.cell.x) + em(0.25F));
  page.margins.clear();
  for (const MarginColumn& column : marks.columns) {
    const float width = std::max(em(3), std::ceil(width_of(column.title)) + em(0.5F));
    // In a narrow editor, the code comes first.
    if (area.width() - width < em(12)) break;
    page.margins.push_back(area.cut_left(width));
  }
  page.arrow = area.cut_left(em(0.75F));
}

void cut_parts(Page& page, Rect area, const EditorMarks& marks) {
  const float bar = ImGui::GetStyle().ScrollbarSize;
  page.header = area.cut_top(marks.columns.empty() ? 0 : em(1.25F));
  page.upright_bar = area.cut_right(bar);
  page.body = area;
  cut_gutter(page, area, marks);
  page.level_bar = area.cut_bottom(page.content_size().x > area.width() ? bar : 0);
  page.code = area;
  page.body.max.y = area.max.y;
}

void stack_messages(Page& page, const EditorMarks& marks) {
  page.messages.clear();
  const float width = page.message_wrap_width();
  for (const LineNote& note : marks.notes) {
    if (!note.shows_message || note.message.empty()) continue;
    std::string words = wrapped(note.message, width);
    const float height = ImGui::CalcTextSize(words.c_str(), nullptr, false, width).y + em(0.65F);
    page.messages.push_back({note.line - 1, note.colour != 0 ? note.colour : colour::quiet_text,
                             std::move(words), page.top_of(note.line), std::round(height)});
  }
}

}  // namespace

void Page::lay_out(const Fonts& fonts, Rect area, const EditorMarks& marks, int lines, int columns) {
  const int top_line = cell.y > 0 ? first_visible_line() : 0;
  const float past_top = scroll.y - top_of(top_line);
  cell = cell_size(fonts);
  line_count = lines;
  column_count = columns;
  ImGui::PushFont(fonts.small_font);
  cut_parts(*this, {rounded(area.min), rounded(area.max)}, marks);
  stack_messages(*this, marks);
  ImGui::PopFont();
  scroll_to({scroll.x, top_of(top_line) + past_top});
}

float Page::top_of(int line) const {
  const auto next = std::ranges::lower_bound(messages, line, {}, &MessageRow::line);
  if (next == messages.begin()) return std::round(cell.y / 5) + times(line, cell.y);
  const MessageRow& above = *std::prev(next);
  return above.top + above.height + times(line - above.line - 1, cell.y);
}

int Page::line_at(float y) const {
  int first = 0;
  for (int last = line_count - 1; first < last;) {
    const int middle = (first + last + 1) / 2;
    if (top_of(middle) <= y) {
      first = middle;
    } else {
      last = middle - 1;
    }
  }
  return first;
}

ImVec2 Page::content_size() const {
  return {times(column_count + 2, cell.x), top_of(line_count) + cell.y};
}

float Page::x_of(int column) const {
  return code.min.x + em(0.25F) + times(column, cell.x) - std::round(scroll.x);
}

Rect Page::row(int line, const Rect& across) const {
  const float top = code.min.y + top_of(line) - std::round(scroll.y);
  return {{across.min.x, top}, {across.max.x, top + cell.y}};
}

Rect Page::message_box(const MessageRow& message) const {
  const float top = code.min.y + message.top - std::round(scroll.y);
  return {{code.min.x + em(0.25F), top + em(0.13F)},
          {code.max.x - em(0.25F), top + message.height - em(0.13F)}};
}

float Page::message_wrap_width() const {
  return std::max(code.width() - em(1.6F), em(4));
}

std::size_t Page::offset_at(const TextBuffer& buffer, ImVec2 point) const {
  const int line = line_at(point.y - code.min.y + scroll.y);
  return buffer.line_span(line).begin + offset_near(buffer.line(line), (point.x - x_of(0)) / cell.x);
}

void Page::scroll_to(ImVec2 wanted) {
  const ImVec2 most = content_size() - code.size();
  scroll = {std::max(std::min(wanted.x, most.x), 0.0F), std::max(std::min(wanted.y, most.y), 0.0F)};
}

void Page::reveal(int line, int column) {
  const auto showing = [](float now, float room, float from, float to) {
    return std::min(std::max(now, to - room), from);
  };
  const float gap = std::round(cell.y / 2);
  scroll_to({showing(scroll.x, code.width(), times(column - 4, cell.x), times(column + 4, cell.x)),
             showing(scroll.y, code.height(), top_of(line) - gap, top_of(line + 1) + gap)});
}

void Page::bring_into_view(int line) {
  const float top = top_of(line);
  const float bottom = top_of(line + 1);
  if (top >= scroll.y && bottom <= scroll.y + code.height()) return;
  scroll_to({scroll.x, std::min(std::round((top + bottom - code.height()) / 2), top)});
}

}  // namespace ks::ui::code
