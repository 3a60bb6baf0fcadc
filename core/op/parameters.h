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
  // Gives every field its default value.
  explicit Parameters(OperationRef operation);

  const Operation& operation() const { return *operation_; }
  const OperationRef& handle() const { return operation_; }
  // The default values, with what has been learned.
  Parameters defaults() const;
  // Parameters for an edited operation, which keep each changed value that the edited operation still
  // accepts.
  Parameters carried_over_to(OperationRef edited) const;

  // `get`, `set` and `parse` throw UsageError for an unknown field, and the last two for a value out of
  // range.
  const FieldValue& get(const Field& field) const { return values_[index_of(field.name)]; }
  template <class Type>
  const Type& get(std::string_view field_name) const {
    return std::get<Type>(values_[index_of(field_name)]);
  }
  void set(const Field& field, const FieldValue& value);
  void parse(std::string_view field_name, std::string_view text);

  // The values as a built-in operation's parameter struct, such as BlurParameters.
  template <class Struct>
  const Struct& as() const {
    return std::any_cast<const Struct&>(typed_);
  }

  // Whether the field has any effect, given the other values.
  bool uses(const Field& field) const;
  // Throws UsageError if the values do not go together.
  void check() const;

  // The operation's functions of the same names, applied to these values.
  Size input_size() const { return operation_->input_size ? operation_->input_size(*this) : Size{}; }
  std::vector<Shape> outputs(const Shape& input) const { return operation_->outputs(*this, input); }
  ResultKind result_kind() const { return operation_->result_kind(*this); }
  // Whether the result can feed another stage, and whether it is a row of a data set. Both answers come from
  // the default values, so they are available even while the present values conflict.
  bool gives_picture() const;
  bool gives_descriptor() const;

  // What the operation has learned; null if nothing.
  ModelRef model() const {
    return operation_->learns_from == MarkSort::none ? nullptr : get<ModelRef>("model");
  }
  void set_model(const ModelRef& model) { set(operation_->field("model"), model); }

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
