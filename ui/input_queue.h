#pragma once

#include <deque>
#include <variant>

struct ImGuiIO;

namespace ks::ui {

// Dear ImGui 1.86 looks at the keys and the mouse once a frame, and so misses whatever is quicker than that.
// This keeps the events in order, and hands over only as many for each frame as it can tell apart.
// It is the only code that depends on that version's way of taking input.
class InputQueue {
 public:
  struct Move {
    float x;
    float y;
  };
  struct Button {
    int button;
    bool down;
  };
  struct Wheel {
    float across;
    float down;
  };
  struct Key {
    int key;  // GLFW's code
    bool down;
  };
  struct Character {
    unsigned code_point;
  };
  using Event = std::variant<Move, Button, Wheel, Key, Character>;

  void push(const Event& event) { events_.push_back(event); }
  bool empty() const { return events_.empty(); }
  // Call between the back end's NewFrame and ImGui's own.
  void feed(ImGuiIO& io);

 private:
  std::deque<Event> events_;
  Move mouse_{-3e38F, -3e38F};  // ImGui's "nowhere"
  unsigned buttons_ = 0;
};

}  // namespace ks::ui
