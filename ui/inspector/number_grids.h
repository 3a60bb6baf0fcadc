#pragma once

#include <functional>
#include <span>
#include <string>

#include "ui/inspector/parts.h"

// Grids of numbers around a pixel: its neighbours, their weights, and the products.
namespace ks::ui {

// Both functions take a column and a row.
struct NumberGrid {
  std::function<ImU32(int, int)> colour;
  std::function<std::string(int, int)> number;
};

// The part of the grids whose numbers are shown.
struct Excerpt {
  Size whole;
  int left = 0;
  int top = 0;
  Size size = whole;
};

// All of the grids if their numbers fit the column. Otherwise this draws the three as small pictures, and
// gives the part that the mouse points at there.
Excerpt choose_excerpt(std::span<const NumberGrid, 3> grids, Size whole);
// The centre of the whole grid is framed.
void draw_numbers(const NumberGrid& grid, const Excerpt& part);

}  // namespace ks::ui
