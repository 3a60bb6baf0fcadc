#include "ui/input_queue.h"

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <optional>

namespace ks::ui {

void InputQueue::feed(ImGuiIO& io) {
  // A frame takes a run of one kind of event, and of buttons and keys only one.
  for (std::optional<std::size_t> kind;
       !events_.empty() && kind.value_or(events_.front().index()) == events_.front().index();) {
    const Event event = events_.front();
    events_.pop_front();
    kind = event.index();
    if (const auto* move = std::get_if<Move>(&event)) {
      mouse_ = *move;
    } else if (const auto* wheel = std::get_if<Wheel>(&event)) {
      io.MouseWheelH += wheel->across;
      io.MouseWheel += wheel->down;
    } else if (const auto* character = std::get_if<Character>(&event)) {
      io.AddInputCharacter(character->code_point);
    } else if (const auto* button = std::get_if<Button>(&event)) {
      buttons_ = button->down ? buttons_ | 1U << button->button : buttons_ & ~(1U << button->button);
      break;
    } else if (const auto* key = std::get_if<Key>(&event)) {
      io.KeysDown[key->key] = key->down;
      // A typed letter is a press, a character and a release. Only a field takes the character.
      if (!io.WantTextInput || io.KeyCtrl || key->key > GLFW_KEY_WORLD_2) break;
      kind.reset();
    }
  }
  io.MousePos = {mouse_.x, mouse_.y};
  for (int button = 0; button < ImGuiMouseButton_COUNT; ++button)
    io.MouseDown[button] = (buttons_ >> button & 1) != 0;
  io.KeyCtrl = io.KeysDown[GLFW_KEY_LEFT_CONTROL] || io.KeysDown[GLFW_KEY_RIGHT_CONTROL];
  io.KeyShift = io.KeysDown[GLFW_KEY_LEFT_SHIFT] || io.KeysDown[GLFW_KEY_RIGHT_SHIFT];
  io.KeyAlt = io.KeysDown[GLFW_KEY_LEFT_ALT] || io.KeysDown[GLFW_KEY_RIGHT_ALT];
}

}  // namespace ks::ui
