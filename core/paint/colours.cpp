#include "core/paint/colours.h"

#include <cmath>

#include <algorithm>
#include <bit>

namespace ks {

const std::array<Rgb, 256>& viridis() {
  // Every 15th colour of Stefan van der Walt and Nathaniel Smith's map (CC0).
  constexpr int step = 15;
  static constexpr std::array<Rgb, 18> stops{{{68, 1, 84},
                                              {72, 23, 105},
                                              {71, 42, 122},
                                              {67, 61, 132},
                                              {61, 78, 138},
                                              {53, 94, 141},
                                              {46, 109, 142},
                                              {41, 123, 142},
                                              {35, 137, 142},
                                              {31, 151, 139},
                                              {33, 165, 133},
                                              {46, 179, 124},
                                              {70, 192, 111},
                                              {101, 203, 94},
                                              {137, 213, 72},
                                              {176, 221, 47},
                                              {216, 226, 25},
                                              {253, 231, 37}}};
  static const std::array<Rgb, 256> table = [] {
    std::array<Rgb, 256> colours;
    for (int i = 0; i < 256; ++i) {
      const Rgb low = stops.at(i / step);
      const Rgb high = stops.at(divide_up(i, step));
      const auto blend = [share = i % step](int from, int to) {
        return static_cast<std::uint8_t>((from * (step - share) + to * share + step / 2) / step);
      };
      colours.at(i) = {blend(low.red, high.red), blend(low.green, high.green), blend(low.blue, high.blue)};
    }
    return colours;
  }();
  return table;
}

int label_shift(const LabelMap& map) {
  return std::max(0, 16 - std::countl_zero(map.last_ordered));
}

Rgb class_colour(int label) {
  using namespace okabe_ito;
  constexpr std::array<Rgb, 7> palette{orange, sky_blue, green, purple, yellow, blue, vermilion};
  constexpr std::array<double, 5> shades{0, 0.55, -0.5, 0.8, -0.75};  // towards white, or black
  const int index = std::max(label - 1, 0);
  const double shade = shades.at(index / palette.size() % shades.size());
  return blend(palette.at(index % palette.size()), shade > 0 ? Rgb{255, 255, 255} : Rgb{}, std::abs(shade));
}

Rgb label_colour(const LabelMap& map, std::uint32_t label) {
  if (label > map.last_ordered) return other_label_colour;
  const int shift = label_shift(map);
  return viridis().at((label >> shift) * 255 / std::max(map.last_ordered >> shift, 1U));
}

Rgb blend(Rgb from, Rgb to, double share) {
  const auto mix = [&](double a, double b) {
    return static_cast<std::uint8_t>(std::lround(std::lerp(a, b, share)));
  };
  return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue)};
}

Rgb level_colour(ColourMap map, std::uint8_t level) {
  if (map == ColourMap::viridis) return viridis().at(level);
  if (map == ColourMap::bands) return viridis().at(level % 16 * 17);
  const auto shown = static_cast<std::uint8_t>(map == ColourMap::inverted ? 255 - level : level);
  return {shown, shown, shown};
}

}  // namespace ks
