#pragma once

#include <string>
#include <string_view>

#include "ui/shell/context.h"

// Unlike ImGui's, these functions never read their text as a format string.
namespace ks::ui {

void text(std::string_view words, ImU32 colour = colour::text);
void paragraph(std::string_view words, ImU32 colour = colour::quiet_text);
void paragraph_within(float width, std::string_view words, ImU32 colour = colour::text);
void heading(const Context& context, std::string_view words);
// `anchor` says which point of the text goes to `position`: (0, 0) its top left, (1, 1) its bottom right.
void text_at(ImVec2 position, ImVec2 anchor, std::string_view words, ImU32 colour, ImFont* font = nullptr);
// An empty state: what to do next, in the middle of an area.
void message_in(const Rect& area, std::string_view words, ImU32 colour = colour::quiet_text);
float width_of(std::string_view words);
// Breaks text at spaces to fit the width. ImGui's own wrapping also breaks after the point of "0.89" or
// "a.png", so it is left to break only words that are longer than a line.
std::string wrapped(std::string_view words, float width);
// The text, cut to the width with an ellipsis.
std::string shortened(std::string words, float width);
// The same, but cut after its first third, so that a path keeps its file's name.
std::string shortened_inside(std::string_view words, float width);

void small_paragraph(const Context& context, std::string_view words, ImU32 colour = colour::quiet_text);
// Says how to use a panel, which a figure and a projector leave out.
void usage_note(const Context& context, std::string_view words);
// The title of a plot, with a remark after it.
void plot_title(const Context& context, std::string_view words, const std::string& remark = "");

// Three significant digits, with a unit from µs to s.
std::string format_duration(double milliseconds);

}  // namespace ks::ui
