#include "ui/shell/input_queue.h"

#include <optional>

#include "ui/shell/imgui_version.h"

namespace ks::ui {

void InputQueue::note_held(const Key& key) {
  if (key.down) {
    keys_.insert(key.key);
  } else {
    keys_.erase(key.key);
  }
  // On X11, a modifier's own event has the bits from before it.
  const bool may_be_modifier = key.key == GLFW_KEY_CAPS_LOCK || key.key >= GLFW_KEY_LEFT_SHIFT;
  modifiers_ = may_be_modifier ? 0 : key.modifiers;
}

void InputQueue::feed(ImGuiIO& io) {
  const auto held = [this](int left, int right, int bit) {
    return keys_.contains(left) || keys_.contains(right) || (modifiers_ & bit) != 0;
  };
  const auto modifiers = [&] {
    return imgui::Modifiers{held(GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL, GLFW_MOD_CONTROL),
                            held(GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT, GLFW_MOD_SHIFT),
                            held(GLFW_KEY_LEFT_ALT, GLFW_KEY_RIGHT_ALT, GLFW_MOD_ALT)};
  };
  // A frame takes a run of one kind of event, and of buttons and keys only one.
  constexpr std::size_t any_kind = std::variant_npos;
  for (std::size_t kind = any_kind;
       !events_.empty() && (kind == any_kind || kind == events_.front().index());) {
    const Event event = events_.front();
    events_.pop_front();
    kind = event.index();
    if (const auto* move = std::get_if<Move>(&event)) {
      mouse_ = *move;
    } else if (const auto* wheel = std::get_if<Wheel>(&event)) {
      imgui::turn_wheel(io, wheel->across, wheel->down);
    } else if (const auto* character = std::get_if<Character>(&event)) {
      io.AddInputCharacter(character->code_point);
    } else if (const auto* button = std::get_if<Button>(&event)) {
      buttons_ = button->down ? buttons_ | 1U << button->button : buttons_ & ~(1U << button->button);
      modifiers_ = button->modifiers;
      break;
    } else if (const Key& key = std::get<Key>(event); key.key == GLFW_KEY_PAUSE) {
      pauses_ += static_cast<int>(key.down);
    } else {
      imgui::set_key(io, key.key, key.down);
      note_held(key);
      // A typed letter is a press, a character and a release. Only a field takes the character.
      if (!io.WantTextInput || modifiers().ctrl || key.key > GLFW_KEY_WORLD_2) break;
      kind = any_kind;
    }
  }
  imgui::set_mouse(io, {mouse_.x, mouse_.y}, buttons_);
  imgui::set_modifiers(io, modifiers());
}

}  // namespace ks::ui
