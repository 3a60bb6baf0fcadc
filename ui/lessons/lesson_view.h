#pragma once

#include "core/document/lesson.h"

namespace ks::ui {

// The control that a step points at. It is looked for in one place after another, each of which is shown
// meanwhile.
struct Pointer {
  enum class Place : std::uint8_t { in_view, controls, plots, bars, nowhere };

  std::string control{};
  Place place = Place::in_view;
  bool is_found = false;
  int frames_to_reveal = 0;  // in which its section opens, and its panel scrolls to it
  std::string section{};     // the last one that was drawn before it

  bool is_sought() const { return !control.empty() && !is_found && place != Place::nowhere; }
  bool needs(Place wanted) const { return !control.empty() && place == wanted; }
};

// What the user does with the open lesson's step.
struct LessonView {
  std::filesystem::path file{};
  int visit = -1;
  bool is_new_step = false;  // in this frame
  float height = 0;          // of the strip's content in the last frame
  Pointer pointer{};
  std::string answer{};
  std::optional<bool> is_right{};

  std::size_t steps = 0;
  bool is_step_added = false;  // and so awaits its title
  bool picks_control = false;
  int cursor = -1;  // in the edited text, in bytes
  std::optional<LessonQuestion> edited_question{};
  std::optional<std::pair<std::size_t, LessonStep>> deleted{};  // the step, and where it was
};

}  // namespace ks::ui
