#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/image/shape.h"

namespace ks {

// A small grid of numbers, such as a filter's weights.
struct Matrix {
  Size size{};
  std::vector<double> values{};  // row by row

  double at(int column, int row) const { return values.at(row * size.width + column); }
  double& at(int column, int row) { return values.at(row * size.width + column); }
  // The same numbers around the same centre, cut down or padded with zeros.
  Matrix resized(Size new_size) const;
  bool operator==(const Matrix&) const = default;
};

// Rows end at a semicolon or a line break. Commas or spaces part the numbers, which may be fractions: "1/9".
// Throws UsageError, whose message lacks its subject: "has no numbers".
Matrix parse_matrix(std::string_view text);
// "0,-1,0;-1,5,-1;0,-1,0", with digits enough to give the same numbers back.
std::string format_matrix(const Matrix& matrix);

}  // namespace ks
