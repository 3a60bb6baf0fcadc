#include "ui/editor/moving_marks.h"

namespace ks::ui::code {
namespace {

template <class Marks>
void restart_if_new(Marks& known, const Marks& given, LineFollower& follower, const TextBuffer& buffer) {
  if (known == given) return;
  known = given;
  follower.start_from(buffer);
}

}  // namespace

void MovingMarks::follow(TextBuffer& buffer) {
  const std::vector<LineShift> shifts = buffer.take_line_shifts();
  for (LineFollower* follower : {&for_notes_, &for_rows_, &for_current_line_})
    follower->follow(buffer, shifts);
}

EditorMarks MovingMarks::place(const EditorMarks& given, const TextBuffer& buffer) {
  restart_if_new(notes_, given.notes, for_notes_, buffer);
  restart_if_new(rows_, given.rows, for_rows_, buffer);
  restart_if_new(current_line_, given.current_line, for_current_line_, buffer);

  EditorMarks placed{.columns = given.columns};
  // A note outlives its line, because the next compile may give the very same note again.
  for (const LineNote& note : notes_) {
    if (const auto place = for_notes_.place_of(note.line - 1))
      placed.notes.emplace_back(note).line = place->line + 1;
  }
  std::ranges::stable_sort(placed.notes, {}, &LineNote::line);
  for (const MarginRow& row : rows_) {
    if (const auto place = for_rows_.place_of(row.line - 1); place && !place->removed)
      placed.rows.push_back({place->line + 1, row.cells});
  }
  if (const auto place = for_current_line_.place_of(current_line_ - 1); place && !place->removed)
    placed.current_line = place->line + 1;
  return placed;
}

}  // namespace ks::ui::code
