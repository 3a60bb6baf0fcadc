#pragma once

#include <imgui.h>

#include <string>
#include <vector>

namespace ks::ui {

// What the workbench says about one line.
struct LineNote {
  int line = 0;                // from 1
  ImU32 colour = 0;            // a dot in the gutter and a faint tint over the line; 0 for none
  int column = 0;              // a wavy underline under the word at this character, from 1; 0 for none
  std::string message{};       // the tooltip of the dot and the underline
  bool shows_message = false;  // also in a row of its own under the line

  bool operator==(const LineNote&) const = default;
};

struct MarginCell {
  std::string text{};
  ImU32 colour = 0;  // 0 for a quiet one
  float share = -1;  // from 0 to 1, draws a bar behind the text
  std::string help{};

  bool operator==(const MarginCell&) const = default;
};

struct MarginRow {
  int line = 0;                     // from 1
  std::vector<MarginCell> cells{};  // one for each column

  bool operator==(const MarginRow&) const = default;
};

// A column as wide as its title, between the line numbers and the code.
struct MarginColumn {
  std::string title{};
  std::string help{};
};

// Of several notes on one line, the first gives the dot and the tint their colour.
struct EditorMarks {
  std::vector<LineNote> notes{};
  std::vector<MarginColumn> columns{};
  std::vector<MarginRow> rows{};
  int current_line = 0;  // the line that a stepped warp is at; 0 for none
};

}  // namespace ks::ui
