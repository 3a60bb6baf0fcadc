#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/image/shape.h"

namespace ks::ui {

struct Controls;
struct Scene;

enum class FigureOf : std::uint8_t { pictures, inspector, plot, sweep, warp, timing };
inline constexpr std::array<std::string_view, 6> figure_names{"pictures", "inspector", "plot",
                                                              "sweep",    "warp",      "timing"};

struct FigureOptions {
  static constexpr int least_width = 100;
  static constexpr int greatest_width = 8192;

  FigureOf of = FigureOf::pictures;
  int width = 1920;  // px
  bool light = true;
  bool as_shapes = false;
};

// Why the scene has nothing for such a figure; empty if it has.
std::string why_no_figure(const Scene& scene, FigureOf of);
// Opens the view that such a figure is of, unless that is open already.
void show_for_figure(Controls& controls, FigureOf of, Size picture);

}  // namespace ks::ui
