#pragma once

#include <algorithm>
#include <deque>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "ui/editor/line_wrap.h"

namespace ks::ui::code {

struct Selection {
  std::size_t anchor = 0;
  std::size_t cursor = 0;

  bool empty() const { return anchor == cursor; }
  Span span() const { return {std::min(anchor, cursor), std::max(anchor, cursor)}; }
  bool operator==(const Selection&) const = default;
};

// An edit that changed the number of lines: from line `first` on, `removed` lines became `inserted` ones.
struct LineShift {
  int first = 0;
  int removed = 0;
  int inserted = 0;
};

// Edits of one kind that follow each other in the same place are one step to undo.
enum class Grouping : unsigned char { none, typing, erasing };

// A text with its selection and its history. Places are byte offsets, and lines count from 0. Both ends of
// the selection always lie between characters.
class TextBuffer {
 public:
  const std::string& text() const { return text_; }
  // Grows whenever the text changes.
  std::size_t revision() const { return revision_; }
  // Starts another document, with no history.
  void open(std::string text);
  // Changes the text in one step to undo, whatever the limit. The selection stays with the text around it.
  void replace_text(std::string_view text);

  int line_count() const { return static_cast<int>(line_starts_.size()); }
  int line_of(std::size_t at) const;
  // A line without its LF or CRLF. The number is clamped to those that exist.
  Span line_span(int line) const;
  std::string_view line(int line) const { return part(line_span(line)); }
  std::string_view part(Span span) const {
    return std::string_view(text_).substr(span.begin, span.end - span.begin);
  }
  int column_of(std::size_t at) const;

  // Lines that are wider than this take several rows.
  void wrap_at(int columns);
  const std::vector<Row>& rows() const { return rows_; }
  int row_of(std::size_t at) const;

  Selection selection() const { return selection_; }
  std::size_t cursor() const { return selection_.cursor; }
  void select(Selection selection);
  void move_to(std::size_t at, bool extend = false) { select({extend ? selection_.anchor : at, at}); }
  // Moves up or down. A run of these moves keeps its column, also across shorter rows.
  void move_by_rows(int count, bool extend);

  // Returns false, and changes nothing, if the text would grow beyond the limit. Without `after`, the cursor
  // goes to the end of the new part.
  bool replace(Span span, std::string_view with, Grouping grouping = Grouping::none,
               std::optional<Selection> after = std::nullopt);
  void undo();
  void redo();

  void set_limit(std::size_t bytes) { limit_ = bytes; }
  // Whether an edit has been refused since the last call.
  bool take_refusal() { return std::exchange(refused_, false); }
  // How the lines have moved since the last call.
  std::vector<LineShift> take_line_shifts() { return std::exchange(shifts_, {}); }

 private:
  struct Step {
    std::size_t at;
    std::string removed;
    std::string inserted;
    Selection before;
    Selection after;

    std::size_t bytes() const { return sizeof(Step) + removed.size() + inserted.size(); }
  };

  void edit(Span span, std::string_view with, Grouping grouping, Selection after);
  bool extend_last_step(const Step& step, Grouping grouping);
  void forget_oldest_steps();
  void splice(std::size_t at, std::string_view removed, std::string_view inserted);
  void note_line_shift(std::size_t at, std::string_view removed, std::string_view inserted);
  void find_lines();
  void find_rows();

  std::string text_;
  std::vector<std::size_t> line_starts_{0};
  int wrap_columns_ = std::numeric_limits<int>::max();
  std::vector<Row> rows_{1};
  std::size_t revision_ = 0;
  Selection selection_;
  std::optional<int> kept_column_;
  std::deque<Step> done_;
  std::vector<Step> undone_;
  Grouping open_group_ = Grouping::none;
  std::size_t limit_ = std::numeric_limits<std::size_t>::max();
  bool refused_ = false;
  std::vector<LineShift> shifts_;
};

}  // namespace ks::ui::code
