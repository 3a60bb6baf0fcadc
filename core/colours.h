#pragma once

#include <array>
#include <cstdint>

#include "core/result.h"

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

const std::array<Rgb, 256>& viridis();

// shaders/picture.frag does the same.
Rgb label_colour(const LabelMap& map, std::uint32_t label);
// Labels are shifted right by this much first, so that scaling them stays within 32 bits.
int label_shift(const LabelMap& map);

}  // namespace ks
