#pragma once

#include "ui/editor/text_buffer.h"

// What the editor's keys do to a buffer. Each edit is at most one step to undo.
namespace ks::ui::code {

enum class Stride : unsigned char { character, word };

void move_left(TextBuffer& buffer, Stride stride, bool extend);
void move_right(TextBuffer& buffer, Stride stride, bool extend);
// Goes to the line's first character that is not blank, and from there to its very start.
void move_home(TextBuffer& buffer, bool extend);
void move_to_line_end(TextBuffer& buffer, bool extend);
// The line with its line break.
Span whole_line(const TextBuffer& buffer, int line);

// A closing brace that starts a line goes back by one level.
void type(TextBuffer& buffer, std::string_view character);
// Turns CRLF and CR into LF.
void paste(TextBuffer& buffer, std::string_view text);
// Keeps the indentation, and adds a level after an opening brace.
void break_line(TextBuffer& buffer);
// Within the indentation, this erases a whole level.
void erase_left(TextBuffer& buffer, Stride stride);
void erase_right(TextBuffer& buffer, Stride stride);

// A level is what the text's first block is indented by, or else two spaces. With no selection, `indent`
// inserts at the cursor.
void indent(TextBuffer& buffer);
void unindent(TextBuffer& buffer);
// Puts "// " before the selected lines, or takes it away if all of them are comments.
void toggle_comment(TextBuffer& buffer);

}  // namespace ks::ui::code
