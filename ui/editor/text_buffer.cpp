#include "ui/editor/text_buffer.h"

namespace ks::ui::code {
namespace {

constexpr std::size_t most_history_bytes = 16 << 20;

int line_breaks_in(std::string_view text) {
  return static_cast<int>(std::ranges::count(text, '\n'));
}

}  // namespace

void TextBuffer::open(std::string text) {
  text_ = std::move(text);
  done_.clear();
  undone_.clear();
  shifts_.clear();
  find_lines();
  select({});
}

void TextBuffer::replace_text(std::string_view text) {
  const auto same_start = static_cast<std::size_t>(std::ranges::mismatch(text_, text).in2 - text.begin());
  std::string_view added = text.substr(same_start);
  Span changed{same_start, text_.size()};
  for (; changed.end > changed.begin && added.ends_with(text_[changed.end - 1]); --changed.end)
    added.remove_suffix(1);
  if (changed.begin == changed.end && added.empty()) return;

  const auto followed = [&](std::size_t at) {
    return at <= changed.begin ? at : at - (changed.end - changed.begin) + added.size();
  };
  const int cursor_line = line_of(cursor());
  const int cursor_column = column_of(cursor());
  const auto is_inside = [&](std::size_t at) { return at > changed.begin && at < changed.end; };
  const bool is_lost = is_inside(cursor()) || is_inside(selection_.anchor);
  edit(changed, added, Grouping::none,
       is_lost ? Selection{} : Selection{followed(selection_.anchor), followed(cursor())});
  if (!is_lost) return;
  move_to(line_span(cursor_line).begin + offset_near(line(cursor_line), static_cast<float>(cursor_column)));
  done_.back().after = selection_;
}

int TextBuffer::line_of(std::size_t at) const {
  return static_cast<int>(std::ranges::upper_bound(line_starts_, at) - line_starts_.begin()) - 1;
}

Span TextBuffer::line_span(int line) const {
  line = std::clamp(line, 0, line_count() - 1);
  const bool is_last = line + 1 == line_count();
  return {line_starts_[line], is_last ? text_.size() : previous_character(text_, line_starts_[line + 1])};
}

int TextBuffer::column_of(std::size_t at) const {
  return columns_in(part({line_starts_[line_of(at)], at}));
}

void TextBuffer::wrap_at(int columns) {
  if (std::exchange(wrap_columns_, columns) != columns) find_rows();
}

int TextBuffer::row_of(std::size_t at) const {
  const auto next = std::ranges::upper_bound(rows_, at, {}, [](const Row& row) { return row.span.begin; });
  return static_cast<int>(next - rows_.begin()) - 1;
}

void TextBuffer::select(Selection selection) {
  selection_ = {character_start(text_, selection.anchor), character_start(text_, selection.cursor)};
  kept_column_.reset();
  open_group_ = Grouping::none;
}

void TextBuffer::move_by_rows(int count, bool extend) {
  const int row = row_of(cursor());
  const int column = kept_column_.value_or(column_in(text_, rows_[row], cursor()));
  if (const int target = row + count; target < 0 || target >= std::ssize(rows_)) {
    move_to(target < 0 ? 0 : text_.size(), extend);
  } else {
    move_to(offset_in(text_, rows_[target], static_cast<float>(column)), extend);
  }
  kept_column_ = column;
}

bool TextBuffer::replace(Span span, std::string_view with, Grouping grouping,
                         std::optional<Selection> after) {
  const std::size_t size = text_.size() - (span.end - span.begin) + with.size();
  if (size > limit_ && size > text_.size()) {
    refused_ = true;
    return false;
  }
  const std::size_t end = span.begin + with.size();
  if (part(span) == with) {
    select(after.value_or(Selection{end, end}));
  } else {
    edit(span, with, grouping, after.value_or(Selection{end, end}));
  }
  return true;
}

void TextBuffer::undo() {
  if (done_.empty()) return;
  const Step& step = undone_.emplace_back(std::move(done_.back()));
  done_.pop_back();
  splice(step.at, step.inserted, step.removed);
  select(step.before);
}

void TextBuffer::redo() {
  if (undone_.empty()) return;
  const Step& step = done_.emplace_back(std::move(undone_.back()));
  undone_.pop_back();
  splice(step.at, step.removed, step.inserted);
  select(step.after);
}

void TextBuffer::edit(Span span, std::string_view with, Grouping grouping, Selection after) {
  Step step{span.begin, std::string(part(span)), std::string(with), selection_, after};
  splice(step.at, step.removed, step.inserted);
  undone_.clear();
  if (!extend_last_step(step, grouping)) {
    done_.push_back(std::move(step));
    forget_oldest_steps();
  }
  select(after);
  open_group_ = grouping;
}

bool TextBuffer::extend_last_step(const Step& step, Grouping grouping) {
  if (grouping == Grouping::none || grouping != open_group_) return false;
  Step& last = done_.back();
  if (grouping == Grouping::typing) {
    const bool follows = step.removed.empty() && step.at == last.at + last.inserted.size();
    const bool starts_word = last.inserted.ends_with(' ') && !step.inserted.starts_with(' ');
    if (!follows || starts_word) return false;
    last.inserted += step.inserted;
  } else if (step.at == last.at) {
    last.removed += step.removed;
  } else if (step.at + step.removed.size() == last.at) {
    last.removed.insert(0, step.removed);
    last.at = step.at;
  } else {
    return false;
  }
  last.after = step.after;
  return true;
}

void TextBuffer::forget_oldest_steps() {
  std::size_t bytes = 0;
  for (const Step& step : done_) bytes += step.bytes();
  for (; bytes > most_history_bytes && done_.size() > 1; done_.pop_front()) bytes -= done_.front().bytes();
}

void TextBuffer::splice(std::size_t at, std::string_view removed, std::string_view inserted) {
  note_line_shift(at, removed, inserted);
  text_.replace(at, removed.size(), inserted);
  find_lines();
}

void TextBuffer::note_line_shift(std::size_t at, std::string_view removed, std::string_view inserted) {
  LineShift shift{line_of(at), line_breaks_in(removed), line_breaks_in(inserted)};
  if (shift.removed == shift.inserted) return;
  // A line that has code before the edit stays where it is.
  if (at > line_span(shift.first).begin + indentation(line(shift.first)).size()) ++shift.first;
  shifts_.push_back(shift);
}

void TextBuffer::find_lines() {
  line_starts_.assign(1, 0);
  for (std::size_t at = text_.find('\n'); at != std::string::npos; at = text_.find('\n', at + 1))
    line_starts_.push_back(at + 1);
  find_rows();
  ++revision_;
}

void TextBuffer::find_rows() {
  rows_.clear();
  for (int line = 0; line < line_count(); ++line)
    wrap_line(text_, line_span(line), line, wrap_columns_, rows_);
}

}  // namespace ks::ui::code
