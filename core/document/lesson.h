#pragma once

#include "core/document/workspace.h"

namespace ks {

inline constexpr std::size_t max_lesson_steps = 200;
inline constexpr std::size_t max_choices = 6;

enum class Compare : std::uint8_t { variants, sizes, bundled, stop };

struct LessonQuestion {
  std::string text{};
  std::vector<std::string> choices{};  // if there are none, the answer is typed
  std::string answer{};
  double tolerance = 0;       // by how much a number may be off
  std::string explanation{};  // shown once the answer is right

  // Typed numbers are compared by value, and typed words whatever their case.
  bool is_answered_by(std::string_view given) const;
  bool operator==(const LessonQuestion&) const = default;
};

struct LessonStep {
  std::string title;
  std::string text;  // in Markdown
  Workspace setup{};
  std::filesystem::path points{};
  bool plays = false;
  std::optional<Compare> compares{};
  std::string points_at{};  // a control's label, or a parameter's name
  std::optional<LessonQuestion> question{};

  bool operator==(const LessonStep&) const = default;
};

struct Lesson {
  std::string title;
  std::vector<LessonStep> steps{};  // never empty

  bool operator==(const Lesson&) const = default;
};

}  // namespace ks
