#pragma once

#include <any>
#include <string>
#include <string_view>
#include <vector>

#include "core/op/operation.h"

namespace ks {

// An operation with a value for each of its fields. It keeps the operation alive.
class Parameters {
 public:
  // With the default values.
  explicit Parameters(OperationRef operation);

  const Operation& operation() const { return *operation_; }
  const OperationRef& handle() const { return operation_; }
  Parameters defaults() const { return Parameters(operation_); }
  // Those of an edited operation, with each of these values that it still accepts.
  Parameters carried_over_to(OperationRef edited) const;

  // These throw UsageError for an unknown name, and the setters for a value out of range.
  const FieldValue& get(const Field& field) const { return values_[index_of(field.name)]; }
  template <class Type>
  const Type& get(std::string_view field_name) const {
    return std::get<Type>(values_[index_of(field_name)]);
  }
  void set(const Field& field, const FieldValue& value);
  void parse(std::string_view field_name, std::string_view text);

  // The same values, as the struct that a built-in operation's fields are members of.
  template <class Struct>
  const Struct& as() const {
    return std::any_cast<const Struct&>(typed_);
  }

  // Whether the field has any effect, given the other values.
  bool uses(const Field& field) const;
  // Throws UsageError if the values do not go together.
  void check() const;

  // What the operation says of these values.
  Size input_size() const { return operation_->input_size ? operation_->input_size(*this) : Size{}; }
  std::vector<Shape> outputs(const Shape& input) const { return operation_->outputs(*this, input); }
  ResultKind result_kind() const { return operation_->result_kind(*this); }
  // Whether the result can feed another stage, and whether it is a row of a data set. Both go by the default
  // values, and so hold even while these do not go together.
  bool gives_picture() const;
  bool gives_descriptor() const;

  // The values that differ from the defaults, for a shell ("--size 5 --sigma 1.2") and for a caption ("size 5
  // sigma 1.2").
  std::string flags() const;
  std::string describe() const;

  bool operator==(const Parameters& other) const {
    return operation_ == other.operation_ && values_ == other.values_;
  }

 private:
  std::size_t index_of(std::string_view field_name) const;
  std::vector<const Field*> changed_fields() const;

  OperationRef operation_;
  std::vector<FieldValue> values_;  // in the order of the fields
  std::any typed_;
};

}  // namespace ks
