#pragma once

#include <filesystem>
#include <optional>

namespace ks::platform {

struct FontFile {
  std::filesystem::path path;
  int index = 0;  // of the font within a collection

  auto operator<=>(const FontFile&) const = default;
};

// An installed TrueType or OpenType font with an outline for the character, if there is one.
std::optional<FontFile> font_with(char32_t character);

}  // namespace ks::platform
