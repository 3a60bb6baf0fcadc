#pragma once

#include <nlohmann/json_fwd.hpp>

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace ks::io {

// A value in a JSON text. Whatever is not as the reader expects throws an Error that says where.
class JsonNode {
 public:
  static constexpr std::size_t max_bytes = 16 << 20;
  static constexpr int max_depth = 16;

  explicit JsonNode(std::string_view text);

  // Looks up a key. A null value counts as missing.
  std::optional<JsonNode> find(std::string_view key) const;
  JsonNode operator[](std::string_view key) const;
  std::vector<std::string> keys() const;
  // Throws Error for any key that is not known, since a misspelt key would otherwise be silently ignored.
  void allow_only(std::span<const std::string_view> known) const;
  void allow_only(std::initializer_list<std::string_view> known) const { allow_only(std::span(known)); }
  bool is_list() const;
  bool is_object() const;
  std::vector<JsonNode> items(std::size_t least, std::size_t most) const;

  bool as_bool() const;
  double as_double(double least, double most) const;
  int as_int(int least, int most) const;
  std::string as_string() const;
  // A text or a number, as it would be typed.
  std::string as_typed() const;
  std::size_t index_in(std::span<const std::string_view> names) const;

  // Each `read` leaves its target as it is if the key is missing.
  void read(std::string_view key, bool& target) const;
  void read(std::string_view key, std::string& target) const;
  template <class Number>
  void read(std::string_view key, Number& target, double least, double most) const {
    const std::optional<JsonNode> node = find(key);
    if (!node) return;
    target = static_cast<Number>(std::is_integral_v<Number>
                                     ? node->as_int(static_cast<int>(least), static_cast<int>(most))
                                     : node->as_double(least, most));
  }
  template <class Enum>
  void read(std::string_view key, Enum& target, std::span<const std::string_view> names) const {
    if (const std::optional<JsonNode> node = find(key)) target = static_cast<Enum>(node->index_in(names));
  }

  [[noreturn]] void fail(std::string_view cause) const;

 private:
  JsonNode(const JsonNode& parent, const nlohmann::json& value, std::string place);

  std::shared_ptr<const nlohmann::json> value_;
  std::string place_;
};

}  // namespace ks::io
