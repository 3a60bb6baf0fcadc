#pragma once

#include <any>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "core/image/shape.h"

namespace ks {

// A choice is held as its index.
using FieldValue = std::variant<int, double, Size>;

struct FieldAccess {
  FieldValue (*get)(const std::any& parameters);
  void (*set)(std::any& parameters, const FieldValue& value);
};

// One choice of one field, by their names.
struct Choice {
  std::string_view field;
  std::string_view value;
};

// One member of an operation's parameter struct. Flags, widgets and validation all come from this.
struct Field {
  std::string_view name;  // the flag, without its dashes
  FieldAccess access;
  std::string_view label;
  std::string_view help;
  std::string_view unit{};
  double min = 0;
  double max = 0;
  double slider_max = 0;  // where the useful values end, if before `max`
  bool odd = false;
  std::string_view when_unset{};  // if not empty, 0 is allowed too and means this
  std::vector<std::string_view> choices{};
  std::optional<Choice> only_with{};  // without this choice, the field has no effect
};

template <class Struct, class Member>
Struct owner_of(Member Struct::*);

template <auto member>
FieldAccess access() {
  using Struct = decltype(owner_of(member));
  using Member = std::remove_cvref_t<decltype(Struct{}.*member)>;
  using Held = std::conditional_t<std::is_enum_v<Member>, int, Member>;
  return {[](const std::any& all) {
            return FieldValue(static_cast<Held>(std::any_cast<const Struct&>(all).*member));
          },
          [](std::any& all, const FieldValue& value) {
            std::any_cast<Struct&>(all).*member = static_cast<Member>(std::get<Held>(value));
          }};
}

// The values that a field takes, in words: "an odd whole number from 1 to 63".
std::string describe_range(const Field& field, const FieldValue& example);
std::string format_value(const Field& field, const FieldValue& value);
bool is_unset(const Field& field, const FieldValue& value);
// Both throw UsageError. `example` is any value of the field, and gives its type.
void check_value(const Field& field, const FieldValue& value);
FieldValue parse_value(const Field& field, const FieldValue& example, std::string_view text);

// Each takes the whole text or nothing, in any locale.
std::optional<int> parse_integer(std::string_view text);
std::optional<double> parse_real(std::string_view text);
std::optional<Size> parse_size(std::string_view text);  // "N" or "WxH"

}  // namespace ks
