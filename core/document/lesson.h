#pragma once

#include "core/document/workspace.h"

namespace ks {

enum class Compare : std::uint8_t { variants, sizes, bundled, stop };

struct LessonStep {
  std::string title;
  std::string text;
  Workspace setup{};
  std::filesystem::path points{};
  bool plays = false;
  std::optional<Compare> compares{};
};

struct Lesson {
  std::string title;
  std::vector<LessonStep> steps{};  // never empty
};

}  // namespace ks
