#pragma once

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

// All that differs between Dear ImGui 1.86 and 1.90. Keys are named by GLFW's codes.
namespace ks::ui::imgui {

struct Modifiers {
  bool ctrl = false;
  bool shift = false;
  bool alt = false;
};

// 1.90.1 ignores the request unless the field's window has the focus.
inline void focus_next_field() {
  ImGui::SetWindowFocus();
  ImGui::SetKeyboardFocusHere();
}

#if IMGUI_VERSION_NUM < 18900

inline void take_input_at_once(ImGuiIO& /*io*/) {}

inline void set_key(ImGuiIO& io, int key, bool down) {
  io.KeysDown[key] = down;
}

inline void set_modifiers(ImGuiIO& io, Modifiers held) {
  io.KeyCtrl = held.ctrl;
  io.KeyShift = held.shift;
  io.KeyAlt = held.alt;
}

inline void set_mouse(ImGuiIO& io, ImVec2 place, unsigned buttons) {
  io.MousePos = place;
  for (int button = 0; button < ImGuiMouseButton_COUNT; ++button)
    io.MouseDown[button] = (buttons >> button & 1) != 0;
}

inline void turn_wheel(ImGuiIO& io, float across, float down) {
  io.MouseWheelH += across;
  io.MouseWheel += down;
}

inline bool key_pressed(int key, bool repeats = false) {
  return ImGui::IsKeyPressed(key, repeats);
}

#else

// ImGuiKey_None for a key that neither a shortcut nor a text field uses.
inline ImGuiKey key_for(int key) {
  if (key >= GLFW_KEY_A && key <= GLFW_KEY_Z) return static_cast<ImGuiKey>(ImGuiKey_A + (key - GLFW_KEY_A));
  if (key >= GLFW_KEY_0 && key <= GLFW_KEY_9) return static_cast<ImGuiKey>(ImGuiKey_0 + (key - GLFW_KEY_0));
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12)
    return static_cast<ImGuiKey>(ImGuiKey_F1 + (key - GLFW_KEY_F1));
  using Pair = std::pair<int, ImGuiKey>;
  static constexpr auto others = std::to_array<Pair>({{GLFW_KEY_TAB, ImGuiKey_Tab},
                                                      {GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
                                                      {GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
                                                      {GLFW_KEY_UP, ImGuiKey_UpArrow},
                                                      {GLFW_KEY_DOWN, ImGuiKey_DownArrow},
                                                      {GLFW_KEY_PAGE_UP, ImGuiKey_PageUp},
                                                      {GLFW_KEY_PAGE_DOWN, ImGuiKey_PageDown},
                                                      {GLFW_KEY_HOME, ImGuiKey_Home},
                                                      {GLFW_KEY_END, ImGuiKey_End},
                                                      {GLFW_KEY_INSERT, ImGuiKey_Insert},
                                                      {GLFW_KEY_DELETE, ImGuiKey_Delete},
                                                      {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
                                                      {GLFW_KEY_SPACE, ImGuiKey_Space},
                                                      {GLFW_KEY_ENTER, ImGuiKey_Enter},
                                                      {GLFW_KEY_ESCAPE, ImGuiKey_Escape},
                                                      {GLFW_KEY_MINUS, ImGuiKey_Minus},
                                                      {GLFW_KEY_EQUAL, ImGuiKey_Equal},
                                                      {GLFW_KEY_SLASH, ImGuiKey_Slash},
                                                      {GLFW_KEY_KP_DIVIDE, ImGuiKey_KeypadDivide},
                                                      {GLFW_KEY_KP_ENTER, ImGuiKey_KeypadEnter},
                                                      {GLFW_KEY_KP_ADD, ImGuiKey_KeypadAdd},
                                                      {GLFW_KEY_KP_SUBTRACT, ImGuiKey_KeypadSubtract}});
  const auto* found = std::ranges::find(others, key, &Pair::first);
  return found != others.end() ? found->second : ImGuiKey_None;
}

// Our own queue has spread the events over the frames already.
inline void take_input_at_once(ImGuiIO& io) {
  io.ConfigInputTrickleEventQueue = false;
}

inline void set_key(ImGuiIO& io, int key, bool down) {
  io.AddKeyEvent(key_for(key), down);
}

inline void set_modifiers(ImGuiIO& io, Modifiers held) {
  io.AddKeyEvent(ImGuiMod_Ctrl, held.ctrl);
  io.AddKeyEvent(ImGuiMod_Shift, held.shift);
  io.AddKeyEvent(ImGuiMod_Alt, held.alt);
}

inline void set_mouse(ImGuiIO& io, ImVec2 place, unsigned buttons) {
  io.AddMousePosEvent(place.x, place.y);
  for (int button = 0; button < ImGuiMouseButton_COUNT; ++button)
    io.AddMouseButtonEvent(button, (buttons >> button & 1) != 0);
}

inline void turn_wheel(ImGuiIO& io, float across, float down) {
  io.AddMouseWheelEvent(across, down);
}

inline bool key_pressed(int key, bool repeats = false) {
  return ImGui::IsKeyPressed(key_for(key), repeats);
}

#endif

// A child window with the style's padding and no border. End it with ImGui::EndChild, whatever this returns.
inline bool begin_padded_child(const char* name, ImVec2 size, ImGuiWindowFlags flags = 0) {
#if IMGUI_VERSION_NUM < 19000
  return ImGui::BeginChild(name, size, false, flags | ImGuiWindowFlags_AlwaysUseWindowPadding);
#else
  return ImGui::BeginChild(name, size, ImGuiChildFlags_AlwaysUseWindowPadding, flags);
#endif
}

// These need ImGui's internals.

// Sets io.WantTextInput for the next frame, as an active text field does.
void want_text_input();
// In the current window. ImGui smooths by one of its units, which is many pixels in a large figure.
void smooth_edges_by_one_pixel();
// Ends the typing in a field, or a drag.
void leave_active_item();
// ImGui dims what lies behind a dialog bit by bit, but an idle window draws no frames for that.
void dim_at_once();
std::string utf8_of(ImWchar character);
// What ImGui draws for the text. A character past U+FFFF becomes U+FFFD.
std::vector<ImWchar> characters_of(std::string_view utf8);

}  // namespace ks::ui::imgui
