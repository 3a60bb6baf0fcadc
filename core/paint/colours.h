#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/results/labels.h"

namespace ks {

struct Rgb {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  bool operator==(const Rgb&) const = default;
};

// Okabe and Ito's palette, which colour-blind people can tell apart.
namespace okabe_ito {
inline constexpr Rgb orange{230, 159, 0};
inline constexpr Rgb sky_blue{86, 180, 233};
inline constexpr Rgb green{0, 158, 115};
inline constexpr Rgb yellow{240, 228, 66};
inline constexpr Rgb blue{0, 114, 178};
inline constexpr Rgb vermilion{213, 94, 0};
inline constexpr Rgb purple{204, 121, 167};
}  // namespace okabe_ito

inline constexpr Rgb other_label_colour{128, 128, 128};

inline void set_colour(MutablePixels rgb, int x, int y, Rgb colour) {
  rgb(x, y, 0) = colour.red;
  rgb(x, y, 1) = colour.green;
  rgb(x, y, 2) = colour.blue;
}

inline constexpr float brightness_under_glyphs = 0.6F;
inline constexpr float brightness_of_unlit_codes = 0.25F;

Rgb blend(Rgb from, Rgb to, double share);
const std::array<Rgb, 256>& viridis();

// Colour maps for grey pictures. `bands` goes round the colours every 16 levels, which shows steps of one
// level.
enum class ColourMap : std::uint8_t { grey, inverted, viridis, bands };
inline constexpr std::array<std::string_view, 4> colour_map_names{"grey", "inverted", "viridis", "bands"};
Rgb level_colour(ColourMap map, std::uint8_t level);

// The colour of a class, from 1 on. The first seven are Okabe and Ito's.
Rgb class_colour(int label);

// The colour of a label. shaders/picture.frag must give the same colours.
Rgb label_colour(const LabelMap& map, std::uint32_t label);
// Labels are shifted right by this much first, so that scaling them stays within 32 bits.
int label_shift(const LabelMap& map);

}  // namespace ks
