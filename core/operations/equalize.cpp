#include "core/operations/equalize.h"

namespace ks {
namespace {

std::vector<Shape> outputs(const Parameters& /*parameters*/, const Shape& input) {
  return {input, {grey_levels, 2, 1, ValueType::u32}};
}

Presentation presentation(const Parameters& /*parameters*/) {
  return RemappedPixels{};
}

}  // namespace

const Operation& equalize_operation() {
  static const Operation operation{
      .name = "equalize",
      .title = "Equalize",
      .summary = "Histogram equalization: spreads the grey levels so that each range is used equally.",
      .defaults = EqualizeParameters{},
      .fields = {{.name = "mode",
                  .access = access<&EqualizeParameters::mode>(),
                  .label = "Mode",
                  .help = "Global uses one table for the whole picture.",
                  .choices = {"global"}}},
      .outputs = outputs,
      .presentation = presentation};
  return operation;
}

}  // namespace ks
