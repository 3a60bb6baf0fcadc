#pragma once

#include "core/document.h"
#include "core/look.h"

namespace ks {

// All that it takes to set the window up again.
struct Workspace {
  std::filesystem::path input{};
  std::string sample{};  // in place of the input: the file name of a bundled sample
  Document document{};
  Look look{};
  std::string variant{};  // empty for the fastest
  Size cuda_block{};      // 0x0 for the variant's default
  int frame = 0;
  std::size_t edited_stage = 0;
  std::size_t viewed_stage = max_stages;  // or the last before it that is switched on

  bool operator==(const Workspace&) const = default;
};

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

// What stays from one run of the window to the next. Lengths are in multiples of the font's size.
struct Preferences {
  static constexpr float least_scale = 0.6F;
  static constexpr float greatest_scale = 3;
  static constexpr std::size_t most_recent_files = 10;

  bool show_controls = true;
  bool show_plots = true;
  float controls_width = 16;
  float side_width = 19;
  float plots_height = 0;  // 0 follows the window
  bool light = false;
  float scale = 1;                                    // on top of the monitor's
  std::vector<std::filesystem::path> recent_files{};  // the newest first

  bool operator==(const Preferences&) const = default;
};

}  // namespace ks
