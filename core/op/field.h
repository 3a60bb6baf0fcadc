#pragma once

#include <any>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "core/image/shape.h"
#include "core/op/matrix.h"

namespace ks {

struct Model;  // see core/learning/model.h
using ModelRef = std::shared_ptr<const Model>;

// The value of a field. A choice is held as its index.
using FieldValue =
    std::variant<int, double, Size, bool, std::string, Matrix, std::filesystem::path, ModelRef>;

// The value that a field starts with, which also gives its type.
struct InitialValue {
  FieldValue value;
  // Copies a value into a built-in operation's parameter struct. Null for a field that has no such struct.
  void (*store)(std::any& typed, const FieldValue& value) = nullptr;
};

template <class Struct, class Member>
Struct owner_of(Member Struct::*);

// Ties a field to a member of a parameter struct, whose default it takes.
template <auto pointer>
InitialValue member() {
  using Struct = decltype(owner_of(pointer));
  using Member = std::remove_cvref_t<decltype(Struct{}.*pointer)>;
  using Held = std::conditional_t<std::is_enum_v<Member>, int, Member>;
  return {static_cast<Held>(Struct{}.*pointer), [](std::any& typed, const FieldValue& value) {
            if (!typed.has_value()) typed.emplace<Struct>();
            std::any_cast<Struct&>(typed).*pointer = static_cast<Member>(std::get<Held>(value));
          }};
}

// Names a field and one of its choices.
struct Choice {
  std::string field;
  std::string value;
};

// A value that can be chosen, or typed, by its name.
struct Preset {
  std::string name;
  FieldValue value;
};

// One parameter of an operation. Flags, widgets and validation all come from this.
struct Field {
  std::string name;  // the flag, without its dashes
  InitialValue initial;
  std::string label;
  std::string help;
  std::string unit{};
  double min = 0;  // of a number, each side of a size, or each number of a matrix
  double max = 0;
  std::optional<double> slider_min{};  // where the useful values begin and end, if not at `min` and `max`
  std::optional<double> slider_max{};
  double slider_step = 0;  // 0 chooses one by the range. A whole number must lie on a step.
  int max_matrix_side = 0;
  bool odd = false;          // of a whole number, or of a matrix's sides
  std::string when_unset{};  // if not empty, the word for a value of 0, which is then allowed
  std::string at_zero{};     // what the window shows for a 0 that is typed and saved as 0
  std::vector<std::string> choices{};
  std::vector<Preset> presets{};
  std::optional<Choice> only_with{};  // without this choice, the field has no effect
  bool trains = false;                // it has its effect when the operation's model is trained

  template <class Type>
  bool holds() const {
    return std::holds_alternative<Type>(initial.value);
  }
  bool is_number() const { return choices.empty() && (holds<int>() || holds<double>()); }
  double useful_min() const { return slider_min.value_or(min); }
  double useful_max() const { return slider_max.value_or(max); }
};

// The values that a field takes, in words: "an odd whole number from 1 to 63".
std::string describe_range(const Field& field);
// The value as it would be typed.
std::string format_value(const Field& field, const FieldValue& value);
// The value in a form short enough for a caption: a preset's name, a long matrix's size, or a file's name
// without its folder.
std::string describe_value(const Field& field, const FieldValue& value);
bool is_unset(const Field& field, const FieldValue& value);
bool accepts(const Field& field, const FieldValue& value);
// check_value and parse_value throw UsageError for a value that the field does not accept.
void check_value(const Field& field, const FieldValue& value);
FieldValue parse_value(const Field& field, std::string_view text);

}  // namespace ks
