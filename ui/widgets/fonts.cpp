#include "ui/widgets/fonts.h"

#include <stb_truetype.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <sstream>
#include <utility>

#include "ui/shell/embedded.h"
#include "ui/shell/imgui_version.h"

namespace ks::ui {
namespace {

constexpr ImWchar last_latin = 0xFF;
constexpr std::size_t most_other_characters = 3000;  // which keeps the atlas within any driver's textures

ImFont* add_face(std::string_view bytes, int index, float size, const ImWchar* ranges, bool merges) {
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.FontNo = index;
  config.MergeMode = merges;
  config.OversampleH = size < 48 ? 2 : 1;
  config.RasterizerMultiply = 1.15F;
  // ImGui's signature lacks the const; it only reads a font that it does not own.
  void* data = const_cast<char*>(bytes.data());  // NOLINT(cppcoreguidelines-pro-type-const-cast)
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(data, static_cast<int>(bytes.size()), size, &config,
                                                    ranges);
}

// Empty unless ImGui's rasteriser takes the font, since a font that it refuses would stop the program.
std::string read_font(const platform::FontFile& file) {
  std::ostringstream content;
  content << std::ifstream(file.path, std::ios::binary).rdbuf();
  std::string bytes = std::move(content).str();
  constexpr std::size_t least_bytes = 100;
  if (bytes.size() < least_bytes) return "";
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  const int offset = stbtt_GetFontOffsetForIndex(data, file.index);
  stbtt_fontinfo font{};
  if (offset < 0 || stbtt_InitFont(&font, data, offset) == 0) bytes.clear();
  return bytes;
}

// Each character that no font has gets a glyph of its own, so that a figure can still tell which it is.
void paint_boxes(ImFontAtlas& atlas) {
  unsigned char* pixels = nullptr;
  int width = 0;
  int height = 0;
  atlas.GetTexDataAsAlpha8(&pixels, &width, &height);
  for (const ImFontAtlasCustomRect& box : atlas.CustomRects) {
    const int pen = std::max(box.Width / 8, 1);
    for (int i = 0; box.Font != nullptr && i < box.Width * box.Height; ++i) {
      const int x = i % box.Width;
      const int y = i / box.Width;
      const bool is_edge = std::min({x, y, box.Width - 1 - x, box.Height - 1 - y}) < pen;
      pixels[(box.Y + y) * width + box.X + x] = is_edge ? 255 : 0;
    }
  }
}

// Keeps the glyphs' pixels, and gives them the measures of that size.
void resize(ImFont& font, float size) {
  const float density = std::exchange(font.FontSize, size) / size;
  if (density == 1) return;
  for (float* measure : {&font.Ascent, &font.Descent}) *measure /= density;
  for (ImFontGlyph& glyph : font.Glyphs) {
    for (float* measure : {&glyph.AdvanceX, &glyph.X0, &glyph.Y0, &glyph.X1, &glyph.Y1}) *measure /= density;
  }
  font.BuildLookupTable();
}

}  // namespace

ImFont* FontLibrary::add_font(std::string_view face, std::string_view second_face, float size) {
  ImFont* font = add_face(face, 0, size, ranges_.data(), false);
  constexpr std::size_t latin_range = 2;
  add_face(second_face, 0, size, &ranges_[latin_range], true);
  for (const auto& [file, system] : system_fonts_)
    add_face(system.bytes, file.index, size, system.ranges.data(), true);
  for (const ImWchar character : nowhere_)
    ImGui::GetIO().Fonts->AddCustomRectFontGlyph(font, character, 1 + static_cast<int>(0.45F * size),
                                                 1 + static_cast<int>(0.6F * size), 0.65F * size,
                                                 {0.1F * size, 0.2F * size});
  return font;
}

Fonts FontLibrary::add_fonts(const FontSizes& sizes) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  std::vector<std::pair<ImFont*, float>> wanted;
  // ImGui 1.90 rasterises only at whole sizes.
  const auto add = [&](std::string_view face, std::string_view second_face, float size) {
    const float pixels = std::max(std::round(size * sizes.density), 1.0F);
    return wanted.emplace_back(add_font(face, second_face, pixels), std::round(size)).first;
  };
  const auto text = [&](std::string_view face, float size) { return add(face, embedded::code_font(), size); };
  const auto code = [&](float size) { return add(embedded::code_font(), embedded::regular_font(), size); };
  Fonts fonts{.regular = text(embedded::regular_font(), sizes.regular),
              .bold = text(embedded::bold_font(), sizes.regular),
              .small_font = text(embedded::regular_font(), sizes.small_size),
              .code = code(sizes.regular)};
  const bool is_larger = sizes.prose != sizes.regular;
  fonts.prose = is_larger ? text(embedded::regular_font(), sizes.prose) : fonts.regular;
  fonts.prose_bold = is_larger ? text(embedded::bold_font(), sizes.prose) : fonts.bold;
  fonts.prose_code = is_larger ? code(sizes.prose) : fonts.code;
  atlas.Build();
  for (const auto& [font, size] : wanted) resize(*font, size);
  return fonts;
}

// Returns whether any character was missing.
bool FontLibrary::find_missing(ImFont& font) {
  bool found = false;
  for (const ImWchar character : shown_) {
    if (font.FindGlyphNoFallback(character) != nullptr) continue;
    found = true;
    const std::optional<platform::FontFile> file = platform::font_with(character);
    if (file && !system_fonts_.contains(*file)) {
      if (std::string bytes = read_font(*file); !bytes.empty())
        system_fonts_[*file] = {std::move(bytes), {0}};
    }
    if (!file || !system_fonts_.contains(*file)) {
      nowhere_.insert(character);
      continue;
    }
    std::vector<ImWchar>& ranges = system_fonts_.at(*file).ranges;
    ranges.insert(ranges.begin(), {character, character});
  }
  return found;
}

Fonts FontLibrary::load(const FontSizes& sizes) {
  ImGuiIO& io = ImGui::GetIO();
  io.UserData = this;
  // The signs that the window's own labels use.
  if (shown_.empty()) note("…–—−‘’“”←↑→↓≈≤≥✓•");
  is_outdated_ = false;
  ranges_ = {' ', last_latin};
  for (const ImWchar character : shown_) ranges_.insert(ranges_.end(), {character, character});
  ranges_.push_back(0);

  Fonts fonts = add_fonts(sizes);
  if (find_missing(*fonts.regular)) fonts = add_fonts(sizes);
  paint_boxes(*io.Fonts);
  io.Fonts->ClearInputData();  // a copy of each file for each size
  io.FontDefault = fonts.regular;
  return fonts;
}

void FontLibrary::note(std::string_view words) {
  if (std::ranges::all_of(words, [](unsigned char byte) { return byte < 0x80; })) return;
  for (const ImWchar character : imgui::characters_of(words)) {
    if (character > last_latin && shown_.size() < most_other_characters)
      is_outdated_ |= shown_.insert(character).second;
  }
}

void note_characters(std::string_view words) {
  if (void* library = ImGui::GetIO().UserData) static_cast<FontLibrary*>(library)->note(words);
}

float type_size(float line_height, bool is_code) {
  constexpr float inter_line = 1.21F;  // in ems
  constexpr float jetbrains_mono_line = 1.32F;
  return line_height / (is_code ? jetbrains_mono_line : inter_line);
}

}  // namespace ks::ui
