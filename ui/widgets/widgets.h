#pragma once

#include <span>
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
inline float slider_knob_radius() {
  return em(0.44F);
}

// A slider after its label, over `doublings` powers of two up from `least`.
void doubling_slider(const Context& context, const char* label, float& value, float least, float doublings,
                     std::string_view help);
// A label, and a list of choices at the right. Each is a landmark under "<id> <choice>".
bool chooser(const Context& context, std::string_view id, std::string_view label, int& chosen,
             std::span<const std::string_view> choices, std::string_view help);
template <class Enum>
bool chooser(const Context& context, std::string_view label, Enum& value,
             std::span<const std::string_view> choices, std::string_view help) {
  int chosen = static_cast<int>(value);
  const bool changed = chooser(context, label, label, chosen, choices, help);
  value = static_cast<Enum>(chosen);
  return changed;
}
// A label, and at the right a number that can be dragged, or typed after a double click.
struct NumberRange {
  double least;
  double most;
  float speed;
  std::string format;  // printf's
};
bool number_row(const Context& context, const char* label, double& value, const NumberRange& range,
                std::string_view help);

// A heading that opens and closes what follows it. Returns whether that is open.
bool section(const Context& context, const char* title, bool open_at_first = true);
void small_paragraph(const Context& context, std::string_view words, ImU32 colour = colour::quiet_text);
// The title of a plot, with a remark after it.
void plot_title(const Context& context, std::string_view words, const std::string& remark = "");
// The width of each of that many items that fill a row.
float share_of_row(int items);

bool key_pressed(ImGuiKey key);

// Three significant digits, with a unit from µs to s.
std::string format_duration(double milliseconds);

}  // namespace ks::ui
