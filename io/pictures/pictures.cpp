#include "io/pictures/pictures.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks::io {

Pictures one_picture(SourceInfo info, Decoded decoded) {
  return {std::move(info),
          [decoded = std::move(decoded)](int /*frame*/, const std::stop_token& /*stop*/) { return decoded; }};
}

bool extend_clip(SourceInfo& clip, const SourceInfo& next, std::string_view next_name) {
  if (next.size != clip.size) {
    clip.warnings.push_back(fmt::format("{} is {}x{} px, not {}x{}, so the clip ends before it", next_name,
                                        next.size.width, next.size.height, clip.size.width,
                                        clip.size.height));
    return false;
  }
  if (next.deep != clip.deep || next.inverted != clip.inverted) {
    clip.warnings.push_back(
        fmt::format("{} has another kind of values, so the clip ends before it", next_name));
    return false;
  }
  clip.channels = std::max(clip.channels, next.channels);
  ++clip.frames;
  return true;
}

int channels_of(const Palette& palette) {
  const auto is_grey = [](const auto& rgb) { return rgb[0] == rgb[1] && rgb[0] == rgb[2]; };
  return std::ranges::all_of(palette, is_grey) ? 1 : 3;
}

}  // namespace ks::io
