#pragma once

#include <string>
#include <string_view>

#include "ui/context.h"

// Controls in the program's own look. Each takes its tooltip, and is a landmark under its label.
namespace ks::ui {

inline constexpr double tooltip_delay = 0.5;  // seconds for which the mouse must rest
inline constexpr double busy_delay = 0.25;    // seconds before a run counts as slow

// For the last item.
void tooltip(const Context& context, std::string_view help);

// None of these reads its text as a format.
void text(std::string_view words, ImU32 colour = colour::text);
void paragraph(std::string_view words, ImU32 colour = colour::quiet_text);
void heading(const Context& context, std::string_view words);
// `anchor` says which point of the text goes to `position`: (0, 0) its top left, (1, 1) its bottom right.
void text_at(ImVec2 position, ImVec2 anchor, std::string_view words, ImU32 colour, ImFont* font = nullptr);
// An empty state: what to do next, in the middle of an area.
void message_in(const Rect& area, std::string_view words, ImU32 colour = colour::quiet_text);
float width_of(std::string_view words);
// Cut to that width, with an ellipsis.
std::string shortened(std::string words, float width);

bool button(const Context& context, const char* label, std::string_view help, bool lit = false,
            float width = 0);
bool toggle(const Context& context, const char* label, bool& value, std::string_view help);
bool checkbox(const Context& context, const char* label, bool& value, std::string_view help);
bool tab(const Context& context, const char* label, bool selected, std::string_view help);
// The width that a row of buttons takes.
float buttons_width(std::initializer_list<const char*> labels);
void align_right(float width);

// A thin track with a round knob. `share` runs from 0 to 1. Returns whether it is being dragged.
bool track_slider(const char* id, float& share, float width);

bool key_pressed(ImGuiKey key);

// Three significant digits, with a unit from µs to s.
std::string format_duration(double milliseconds);

}  // namespace ks::ui
