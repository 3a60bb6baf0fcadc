#pragma once

#include <any>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/op/field.h"
#include "core/results/result.h"

namespace ks {

class Parameters;

// core/inspect/explanation.h defines these.
struct Probe;
struct Survey;
struct WeightedSum;
struct LevelLookup;
struct TileBlend;
struct RingComparison;
struct CellVotes;
using Explanation = std::variant<WeightedSum, LevelLookup, TileBlend, RingComparison, CellVotes>;

// All that the program knows about an operation, apart from the variants that compute it.
struct Operation {
  std::string_view name;  // the command
  std::string_view title;
  std::string_view summary;
  std::any defaults;  // the typed parameter struct
  std::vector<Field> fields;
  bool needs_grey = false;
  bool tracks_points = false;  // run by a Tracker over a clip, not by a Kernel on one picture
  bool auxiliary = false;      // makes input for the others, and is timed and checked only when named
  double tolerance = 0;        // by how much two variants' values may differ

  // Throws UsageError for values that are each in range but do not go together. May be null.
  void (*check)(const Parameters&) = nullptr;
  // The size to which the input is scaled first; 0x0 leaves it. May be null.
  Size (*input_size)(const Parameters&) = nullptr;
  // The buffers that a run fills, its values first. Throws Error if the input does not suit.
  std::vector<Shape> (*outputs)(const Parameters&, const Shape& input) = nullptr;
  ResultKind (*result_kind)(const Parameters&) = nullptr;
  // What `explain` must know of the whole picture. May be null.
  Survey (*survey)(const Parameters&, Pixels input) = nullptr;
  // How the result at one pixel came about. May be null.
  Explanation (*explain)(const Parameters&, Pixels input, const Survey&, const Probe&) = nullptr;

  // Whether a picture's result is a row of a data set.
  bool gives_descriptor() const;
  // Throws UsageError if there is none of that name.
  const Field& field(std::string_view field_name) const;
};

// An operation with a value for each of its fields.
class Parameters {
 public:
  explicit Parameters(const Operation& operation) : operation_(&operation), values_(operation.defaults) {}

  const Operation& operation() const { return *operation_; }
  template <class Struct>
  const Struct& as() const {
    return std::any_cast<const Struct&>(values_);
  }

  FieldValue get(const Field& field) const { return field.access.get(values_); }
  // The setters throw UsageError for an unknown name or a value out of range.
  void set(const Field& field, const FieldValue& value);
  void parse(std::string_view field_name, std::string_view text);
  // Whether the field has any effect, given the other values.
  bool uses(const Field& field) const;
  // Throws UsageError if the values do not go together.
  void check() const;

  // The flags that differ from the defaults: "--size 5 --sigma 1.2".
  std::string flags() const;
  bool operator==(const Parameters& other) const;

 private:
  const Operation* operation_;
  std::any values_;
};

std::span<const Operation* const> operations();
// Throws UsageError if there is none of that name.
const Operation& find_operation(std::string_view name);

}  // namespace ks
