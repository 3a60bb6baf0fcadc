#pragma once

#include <imgui.h>

#include "core/paint/colours.h"

namespace ks::ui {

constexpr ImU32 packed(Rgb colour, int alpha = 255) {
  return IM_COL32(colour.red, colour.green, colour.blue, alpha);
}

// The colour with that share of its opacity.
inline ImU32 faded(ImU32 colour, float share) {
  return (colour & ~IM_COL32_A_MASK) |
         static_cast<ImU32>(share * static_cast<float>(colour >> IM_COL32_A_SHIFT)) << IM_COL32_A_SHIFT;
}

inline bool is_light_theme() {
  return ImGui::GetStyle().Colors[ImGuiCol_WindowBg].x > 0.5F;
}

// A pair of colours, which converts to the one for the current theme.
struct ThemeColour {
  Rgb dark;
  Rgb light;

  operator ImU32() const { return packed(is_light_theme() ? light : dark); }
};

namespace colour {
inline constexpr ThemeColour stage{{16, 17, 20}, {255, 255, 255}};  // behind the pictures and the plots
inline constexpr ThemeColour panel{{29, 31, 36}, {240, 241, 244}};
inline constexpr ThemeColour popup{{36, 38, 45}, {250, 250, 252}};
inline constexpr ThemeColour control{{45, 48, 56}, {221, 224, 230}};
inline constexpr ThemeColour control_hovered{{58, 62, 72}, {200, 204, 213}};
inline constexpr ThemeColour line{{50, 53, 61}, {208, 211, 218}};
inline constexpr ThemeColour text{{228, 230, 235}, {22, 24, 29}};
inline constexpr ThemeColour quiet_text{{150, 156, 168}, {88, 94, 106}};
inline constexpr ThemeColour accent{okabe_ito::sky_blue, okabe_ito::blue};
inline constexpr ThemeColour accent_fill{{44, 88, 118}, {168, 210, 238}};
inline constexpr ThemeColour good{{64, 200, 160}, {0, 125, 90}};
inline constexpr ThemeColour bad{{255, 130, 70}, {190, 70, 0}};
inline constexpr ThemeColour highlight{okabe_ito::yellow, {145, 110, 0}};
}  // namespace colour

// Sets the current ImGui context's colours and spacing, outside a frame.
void apply_theme(float scale, bool light);

// A length in multiples of the regular font's size, so that all of the layout follows the scale.
inline float em(float count) {
  return static_cast<float>(static_cast<int>(count * ImGui::GetIO().FontDefault->FontSize));
}

}  // namespace ks::ui
