#pragma once

#include <span>
#include <string>
#include <string_view>

#include "ui/widgets/text.h"

// Controls in the program's own style. Each takes its tooltip, and is a landmark under its label.
namespace ks::ui {

inline constexpr double tooltip_delay = 0.5;  // seconds for which the mouse must rest
inline constexpr double busy_delay = 0.25;    // seconds before a run counts as slow

// Gives ImGui's last item a tooltip.
void tooltip(const Context& context, std::string_view help);

bool button(const Context& context, const char* label, std::string_view help, bool lit = false,
            float width = 0);
bool toggle(const Context& context, const char* label, bool& value, std::string_view help);
bool checkbox(const Context& context, const char* label, bool& value, std::string_view help);
bool tab(const Context& context, const char* label, bool selected, std::string_view help);
// The width that a row of buttons takes.
float buttons_width(std::initializer_list<const char*> labels);
void align_right(float width);
// Right-aligns a row of buttons, on a line of their own if they do not fit.
void align_buttons_right(std::initializer_list<const char*> labels);

// A child window over that area.
void panel(const char* name, const Rect& area, ImVec2 padding, ImGuiWindowFlags flags,
           const std::function<void()>& draw);
inline constexpr ImGuiWindowFlags no_scrolling =
    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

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
// The width of each of that many items that fill a row.
float share_of_row(int items);

// Goes on in the same line if an item of that width fits there.
void same_line_if_room(float width);
void draw_chevron(ImVec2 middle, bool points_up, ImU32 colour);
// One line of text to edit. The hint shows while it is empty. Returns whether it has changed.
bool text_field(const Context& context, const char* name, const char* hint, std::string& value, float width);
// Begins a modal dialog. If this returns true, the caller must call ImGui::EndPopup.
bool begin_dialog(const char* name, bool wanted);

// Keys for a dialog or a menu. They ignore the key press that has just opened it.
bool enter_pressed();
bool escape_pressed();
void close_popup_on_escape();

}  // namespace ks::ui
