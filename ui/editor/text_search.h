#pragma once

#include <span>

#include "ui/editor/text_buffer.h"

namespace ks::ui::code {

// The matches in order, whatever the case of ASCII letters. They neither overlap nor split a character.
std::vector<Span> find_all(std::string_view text, std::string_view wanted);

// These select a match, and go round at the ends of the text.
void select_match_from(TextBuffer& buffer, std::span<const Span> matches, std::size_t at);
void select_next_match(TextBuffer& buffer, std::span<const Span> matches);
void select_previous_match(TextBuffer& buffer, std::span<const Span> matches);

// Replaces the selection if it is a match, and selects the next match.
void replace_match(TextBuffer& buffer, std::string_view wanted, std::string_view with);
// One step to undo.
void replace_all(TextBuffer& buffer, std::string_view wanted, std::string_view with);

}  // namespace ks::ui::code
