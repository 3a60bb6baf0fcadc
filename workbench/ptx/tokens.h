#pragma once

#include <cstdint>
#include <string_view>

namespace ks::workbench {

// Splits PTX into words, numbers, strings and single signs. What does not fit throws Error.
class Tokens {
 public:
  explicit Tokens(std::string_view text) : rest_(text) { advance(); }

  // Empty at the end.
  std::string_view peek() const { return next_; }
  std::string_view take();
  bool take_if(std::string_view token);
  void expect(std::string_view token);
  bool at_number() const;
  // A whole number with any sign, or the bits of a float such as 0f3F800000.
  std::uint64_t take_number();
  void skip_past(std::string_view token);
  [[noreturn]] void refuse() const;

 private:
  void advance();

  std::string_view rest_;
  std::string_view next_;
};

}  // namespace ks::workbench
