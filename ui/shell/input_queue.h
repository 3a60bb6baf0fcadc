#pragma once

#include <deque>
#include <set>
#include <variant>

struct ImGuiIO;

namespace ks::ui {

// Dear ImGui looks at the keys and the mouse once a frame, and 1.86 misses whatever is quicker than that.
// This queue keeps the events in order, and hands over only as many in each frame as ImGui can tell apart.
class InputQueue {
 public:
  struct Move {
    float x;
    float y;
  };
  struct Button {
    int button;
    bool down;
    int modifiers = 0;  // GLFW's bits
  };
  struct Wheel {
    float across;
    float down;
  };
  struct Key {
    int key;  // GLFW's code
    bool down;
    int modifiers = 0;
  };
  struct Character {
    unsigned code_point;
  };
  using Event = std::variant<Move, Button, Wheel, Key, Character>;

  void push(const Event& event) {
    if (!deaf_) events_.push_back(event);
  }
  void ignore_events() { deaf_ = true; }
  bool empty() const { return events_.empty(); }
  // Whether a key or a button is down, according to the events that ImGui has been fed so far.
  bool holds_key_or_button() const { return !keys_.empty() || buttons_ != 0; }
  // How many presses of Pause have been fed. That key does nothing else, so a test can mark its input with
  // it.
  int pauses() const { return pauses_; }
  // Call between the back end's NewFrame and ImGui's own.
  void feed(ImGuiIO& io);

 private:
  void note_held(const Key& key);

  std::deque<Event> events_;
  Move mouse_{-3e38F, -3e38F};  // ImGui's "nowhere"
  unsigned buttons_ = 0;
  std::set<int> keys_;
  int modifiers_ = 0;  // of the last event. A key that is remapped to Ctrl shows only in these bits.
  int pauses_ = 0;
  bool deaf_ = false;
};

}  // namespace ks::ui
