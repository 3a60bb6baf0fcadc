#pragma once

#include <vector>

#include "ui/editor/characters.h"

namespace ks::ui::code {

// The part of a line that fits the editor's width.
struct Row {
  Span span;
  int line = 0;
  int part = 0;    // 0 for the line's first row
  int indent = 0;  // columns before its text
  bool ends_line = true;
};

// Adds the rows of one line of `text`. They end after a blank where they can, and the later ones are indented
// more deeply than the line.
void wrap_line(std::string_view text, Span span, int line, int columns, std::vector<Row>& rows);

// These count a row's indent among its columns.
int column_in(std::string_view text, const Row& row, std::size_t at);
std::size_t offset_in(std::string_view text, const Row& row, float column);

}  // namespace ks::ui::code
