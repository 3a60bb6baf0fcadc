#include "workbench/ptx/tokens.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/base/error.h"

namespace ks::workbench {
namespace {

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

bool is_word_letter(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' ||
         c == '%' || c == '.';
}

}  // namespace

void Tokens::advance() {
  const auto drop_through = [this](std::string_view end) {
    const std::size_t found = rest_.find(end, 2);
    rest_.remove_prefix(found == std::string_view::npos ? rest_.size() : found + end.size());
  };
  while (!rest_.empty()) {
    if (rest_.front() >= 0 && rest_.front() <= ' ') {
      rest_.remove_prefix(1);
    } else if (rest_.starts_with("//") || rest_.starts_with("/*")) {
      drop_through(rest_[1] == '/' ? "\n" : "*/");
    } else {
      break;
    }
  }
  std::size_t length = 0;
  while (length < rest_.size() && (is_word_letter(rest_[length]) || rest_.substr(length, 2) == "::"))
    length += rest_[length] == ':' ? 2 : 1;
  if (rest_.starts_with('"')) length = std::min(rest_.find('"', 1), rest_.size()) + 1;
  next_ = rest_.substr(0, std::max<std::size_t>(length, 1));
  rest_.remove_prefix(next_.size());
}

std::string_view Tokens::take() {
  if (next_.empty()) refuse();
  const std::string_view token = next_;
  advance();
  return token;
}

bool Tokens::take_if(std::string_view token) {
  if (next_ != token) return false;
  advance();
  return true;
}

void Tokens::expect(std::string_view token) {
  if (!take_if(token)) refuse();
}

bool Tokens::at_number() const {
  return next_ == "-" || (!next_.empty() && is_digit(next_.front()));
}

std::uint64_t Tokens::take_number() {
  const bool negative = take_if("-");
  std::string_view digits = next_;
  if (digits.ends_with('U')) digits.remove_suffix(1);
  const bool hexadecimal = digits.size() > 2 && digits[0] == '0' &&
                           std::string_view("xXfFdD").find(digits[1]) != std::string_view::npos;
  if (hexadecimal) digits.remove_prefix(2);
  std::uint64_t value = 0;
  const auto [end, problem] = std::from_chars(digits.begin(), digits.end(), value, hexadecimal ? 16 : 10);
  if (problem != std::errc{} || end != digits.end()) refuse();
  advance();
  return negative ? 0 - value : value;
}

void Tokens::skip_past(std::string_view token) {
  while (take() != token) {
  }
}

void Tokens::refuse() const {
  throw Error(fmt::format(
      "the simulator cannot read the PTX at '{}'; if that is your own asm(), write it in CUDA C++",
      next_.substr(0, 40)));
}

}  // namespace ks::workbench
