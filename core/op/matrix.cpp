#include "core/op/matrix.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

namespace ks {
namespace {

std::vector<std::string_view> split_at_any(std::string_view separators, std::string_view text) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    parts.push_back(trim(text.substr(start, end - start)));
    start = end + 1;
  }
  return parts;
}

double parse_fraction(std::string_view word, int row) {
  const std::size_t slash = word.find('/');
  const std::optional<double> above = parse_real(word.substr(0, slash));
  const std::optional<double> below =
      slash == std::string_view::npos ? 1 : parse_real(word.substr(slash + 1));
  if (above && below && std::isfinite(*above / *below)) return *above / *below;
  if (word.empty()) throw UsageError(fmt::format("lacks a number beside a comma in row {}", row));
  throw UsageError(fmt::format("has '{}' in row {}, which is no number", word, row));
}

// A row has commas or spaces between its numbers, never both, so that "0,5 0,5" is refused and not misread.
std::vector<std::string_view> words_of_row(std::string_view row) {
  if (row.find(',') != std::string_view::npos) return split_at_any(",", row);
  std::vector<std::string_view> words = split_at_any(" \t", row);
  std::erase(words, "");
  return words;
}

}  // namespace

Matrix Matrix::resized(Size new_size) const {
  Matrix result{new_size, std::vector<double>(static_cast<std::size_t>(new_size.width) * new_size.height)};
  for (int row = 0; row < new_size.height; ++row) {
    for (int column = 0; column < new_size.width; ++column) {
      const int x = column + (size.width - new_size.width) / 2;
      const int y = row + (size.height - new_size.height) / 2;
      if (x >= 0 && x < size.width && y >= 0 && y < size.height) result.at(column, row) = at(x, y);
    }
  }
  return result;
}

Matrix parse_matrix(std::string_view text) {
  Matrix matrix;
  for (const std::string_view row : split_at_any(";\r\n", text)) {
    if (row.empty()) continue;
    const int number = ++matrix.size.height;
    const std::vector<std::string_view> words = words_of_row(row);
    for (const std::string_view word : words) matrix.values.push_back(parse_fraction(word, number));
    if (number == 1) matrix.size.width = static_cast<int>(words.size());
    if (std::ssize(words) != matrix.size.width)
      throw UsageError(fmt::format("has rows of different lengths: {} in row 1, and {} in row {}",
                                   matrix.size.width, words.size(), number));
  }
  if (matrix.values.empty()) throw UsageError("has no numbers");
  return matrix;
}

std::string format_matrix(const Matrix& matrix) {
  std::string text;
  for (int i = 0; i < std::ssize(matrix.values); ++i) {
    if (i > 0) text += i % matrix.size.width == 0 ? ';' : ',';
    text += fmt::format("{}", matrix.values[i]);
  }
  return text;
}

}  // namespace ks
