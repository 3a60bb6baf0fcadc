#include "ui/editor/code_line.h"

#include <array>

#include "ui/editor/characters.h"

namespace ks::ui::code {
namespace {

// In the order of Syntax.
constexpr std::array<ThemeColour, 9> syntax_colours{{colour::text,
                                                     {{120, 190, 245}, {0, 92, 175}},
                                                     {{105, 210, 200}, {0, 115, 120}},
                                                     {{240, 180, 80}, {165, 90, 0}},
                                                     {{225, 155, 200}, {160, 45, 120}},
                                                     {{165, 210, 125}, {55, 120, 20}},
                                                     {{128, 137, 152}, {108, 116, 128}},
                                                     {{180, 160, 245}, {105, 65, 190}},
                                                     {{225, 220, 125}, {115, 110, 0}}}};

// A control character, or a byte that is not UTF-8.
bool is_unprintable(std::string_view character) {
  const auto byte = static_cast<unsigned char>(character.front());
  return character.size() == 1 && (byte < ' ' || byte > '~');
}

}  // namespace

ImVec2 cell_size(const Fonts& fonts) {
  return {std::round(fonts.code->GetCharAdvance('0')), em(1.125F)};
}

void draw_code_line(const Fonts& fonts, ImVec2 corner, std::string_view line,
                    std::span<const Syntax> syntax) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  note_characters(line);
  const ImVec2 cell = cell_size(fonts);
  const float size = fonts.code->FontSize;
  const float top = corner.y + std::round((cell.y - size) / 2);
  int column = 0;
  for (std::size_t at = 0; at < line.size();) {
    const std::string_view character = line.substr(at, next_character(line, at) - at);
    const ImVec2 place{corner.x + static_cast<float>(column) * cell.x, top};
    if (place.x > canvas.GetClipRectMax().x) break;
    if (place.x + cell.x >= canvas.GetClipRectMin().x && !is_blank(character.front())) {
      if (is_unprintable(character)) {
        canvas.AddText(fonts.code, size, place, colour::bad, "¿");
      } else {
        canvas.AddText(fonts.code, size, place, syntax_colours[static_cast<std::size_t>(syntax[at])],
                       character.begin(), character.end());
      }
    }
    column = column_after(character.front(), column);
    at += character.size();
  }
}

}  // namespace ks::ui::code
