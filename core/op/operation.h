#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/op/field.h"
#include "core/op/kernel_file.h"
#include "core/results/result.h"

namespace ks {

class Parameters;
struct Operation;
struct Variant;

// An operation and its variants never change once they are shared. An edit makes new ones, and undo steps and
// running jobs keep the old ones alive through these handles.
using OperationRef = std::shared_ptr<const Operation>;
using VariantRef = std::shared_ptr<const Variant>;

// What an operation learns from.
enum class MarkSort : std::uint8_t { none, boxes, strokes };

// Defined in core/inspect/explanation.h.
struct Probe;
struct Survey;
struct WeightedSum;
struct StencilSums;
struct LevelLookup;
struct TileBlend;
struct RingComparison;
struct CellVotes;
using Explanation = std::variant<WeightedSum, StencilSums, LevelLookup, TileBlend, RingComparison, CellVotes>;

// All that the program knows about an operation. It may be compiled in, or made at run time.
struct Operation {
  std::string name;  // as typed on the command line
  std::string title;
  std::string summary;
  std::vector<Field> fields{};
  bool needs_grey = false;
  bool tracks_points = false;   // run by a Tracker over a clip, not by a Kernel on one picture
  bool auxiliary = false;       // makes input for the others, and is timed and checked only when named
  bool replaces_input = false;  // its result does not depend on the picture, so it begins a chain
  MarkSort learns_from = MarkSort::none;  // into its field "model"; it is timed and checked only when named
  double tolerance = 0;                   // by how much two variants' values may differ

  // Throws UsageError for values that are each in range but do not go together. Optional.
  std::function<void(const Parameters&)> check{};
  // Sets values whose effect is plain on a picture of that size, where the defaults' is not. Optional.
  std::function<void(Parameters&, Size input)> showcase{};
  // The size to which the input is scaled first; 0x0 leaves its size unchanged. Optional.
  std::function<Size(const Parameters&)> input_size{};
  // The shapes of the buffers that a run fills, the result's values first. Throws Error if the input does not
  // suit.
  std::function<std::vector<Shape>(const Parameters&, const Shape& input)> outputs =
      [](const Parameters& /*parameters*/, const Shape& input) { return std::vector{input}; };
  std::function<ResultKind(const Parameters&)> result_kind{};
  // What `explain` must know of the whole picture. Optional.
  std::function<Survey(const Parameters&, const Buffer& input)> survey{};
  // How the result at one pixel came about. Optional.
  std::function<Explanation(const Parameters&, Pixels input, const Survey&, const Probe&)> explain{};

  // The variants, in rising order of speed. The first is the oracle, with which all others must agree.
  std::vector<VariantRef> variants{};
  bool built_in = false;
  // Of an operation that is made from a user's kernel.
  std::shared_ptr<const KernelFile> kernel_file{};
  std::any compiled{};  // see workbench::kernel_of

  // Returns null if no field has that name.
  const Field* find_field(std::string_view field_name) const;
  // Throws UsageError if no field has that name.
  const Field& field(std::string_view field_name) const;
  const VariantRef& oracle_variant() const { return variants.at(0); }
};

// Validates a description and turns it into a shared handle. Throws Error if the description is incomplete or
// contradicts itself.
OperationRef make_operation(Operation operation);

}  // namespace ks
