#pragma once

#include <filesystem>
#include <vector>

namespace ks {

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
  bool show_start_page = true;
  bool has_inspected = false;                         // and so needs no invitation to click a pixel
  float scale = 1;                                    // multiplies the monitor's own scale
  std::vector<std::filesystem::path> recent_files{};  // the newest first

  bool operator==(const Preferences&) const = default;
};

}  // namespace ks
