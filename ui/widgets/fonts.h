#pragma once

#include <imgui.h>

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "platform/fonts.h"

namespace ks::ui {

struct Fonts {
  ImFont* regular = nullptr;
  ImFont* bold = nullptr;
  ImFont* small_font = nullptr;
  ImFont* code = nullptr;
  // A lesson's text, which is larger on a projector.
  ImFont* prose = nullptr;
  ImFont* prose_bold = nullptr;
  ImFont* prose_code = nullptr;
};

// Heights of lines, in ImGui's units.
struct FontSizes {
  float regular = 16;
  float small_size = 14;
  float prose = 16;
  float density = 1;  // pixels for each unit

  bool operator==(const FontSizes&) const = default;
};

// The fonts of one ImGui context. ImGui draws only the characters that its atlas was built with, so the
// library learns which others are shown, and takes those that the bundled fonts lack from the system's.
class FontLibrary {
 public:
  // Builds the current context's atlas, outside a frame. The fonts' texture must then be made anew.
  Fonts load(const FontSizes& sizes);
  // Whether a character has been shown that the atlas lacks.
  bool is_outdated() const { return is_outdated_; }
  void note(std::string_view words);

 private:
  struct SystemFont {
    std::string bytes;
    std::vector<ImWchar> ranges;
  };

  Fonts add_fonts(const FontSizes& sizes);
  ImFont* add_font(std::string_view face, std::string_view second_face, float size);
  bool find_missing(ImFont& font);

  std::set<ImWchar> shown_;
  std::set<ImWchar> nowhere_;  // in no font, and drawn as a box
  std::vector<ImWchar> ranges_;
  std::map<platform::FontFile, SystemFont> system_fonts_;
  bool is_outdated_ = false;
};

// Tells the current context's library that these words are shown. Our own text functions call it.
void note_characters(std::string_view words);
// The font size, as CSS counts it, of a line of that height.
float type_size(float line_height, bool is_code);

}  // namespace ks::ui
