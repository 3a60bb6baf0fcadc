#pragma once

#include <imgui.h>

#include "core/colours.h"

namespace ks::ui {

constexpr ImU32 packed(Rgb colour, int alpha = 255) {
  return IM_COL32(colour.red, colour.green, colour.blue, alpha);
}

namespace colour {
inline constexpr ImU32 stage = IM_COL32(16, 17, 20, 255);  // behind the pictures and the plots
inline constexpr ImU32 panel = IM_COL32(29, 31, 36, 255);
inline constexpr ImU32 control = IM_COL32(45, 48, 56, 255);
inline constexpr ImU32 control_hovered = IM_COL32(58, 62, 72, 255);
inline constexpr ImU32 line = IM_COL32(50, 53, 61, 255);
inline constexpr ImU32 text = IM_COL32(228, 230, 235, 255);
inline constexpr ImU32 quiet_text = IM_COL32(150, 156, 168, 255);
inline constexpr ImU32 accent = packed(okabe_ito::sky_blue);
inline constexpr ImU32 accent_fill = IM_COL32(44, 88, 118, 255);
inline constexpr ImU32 good = IM_COL32(64, 200, 160, 255);
inline constexpr ImU32 bad = IM_COL32(255, 130, 70, 255);
}  // namespace colour

struct Fonts {
  ImFont* regular = nullptr;
  ImFont* bold = nullptr;
  ImFont* small = nullptr;
};

// Sets up the current ImGui context, before its first frame.
Fonts apply_theme(float scale);

// A length in multiples of the regular font's size, so that all of the layout follows the scale.
inline float em(float count) {
  return static_cast<float>(static_cast<int>(count * ImGui::GetIO().FontDefault->FontSize));
}

}  // namespace ks::ui
