#include "ui/editor/line_follower.h"

namespace ks::ui::code {

void LineFollower::start_from(const TextBuffer& buffer) {
  start_text_ = buffer.text();
  start_line_count_ = buffer.line_count();
  shifts_.clear();
}

void LineFollower::follow(const TextBuffer& buffer, std::span<const LineShift> shifts) {
  shifts_.insert(shifts_.end(), shifts.begin(), shifts.end());
  if (buffer.text() == start_text_) shifts_.clear();  // undo has brought back the removed lines
}

std::optional<LineFollower::Place> LineFollower::place_of(int line) const {
  if (line < 0 || line >= start_line_count_) return std::nullopt;
  Place place{line, false};
  for (const LineShift& shift : shifts_) {
    if (place.line >= shift.first + shift.removed) {
      place.line += shift.inserted - shift.removed;
    } else if (place.line >= shift.first + shift.inserted) {
      place = {std::max(shift.first + shift.inserted - 1, 0), true};
    }
  }
  return place;
}

}  // namespace ks::ui::code
