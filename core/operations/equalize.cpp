#include "core/operations/equalize.h"

#include "core/inspect/explainers.h"

namespace ks {
namespace {

std::vector<Shape> equalize_outputs(const Parameters& parameters, const Shape& input) {
  if (!is_global(parameters)) return {input, {grey_levels, 1, 2, ValueType::u32}};
  return {input, {grey_levels, 2, 1, ValueType::u32}};
}

ResultKind equalize_kind(const Parameters& parameters) {
  return RemappedPixels{is_global(parameters) ? 0 : parameters.as<EqualizeParameters>().tiles};
}

}  // namespace

bool is_global(const Parameters& equalizing) {
  return equalizing.as<EqualizeParameters>().mode == EqualizeMode::global;
}

Operation equalize_operation() {
  return {
      .name = "equalize",
      .title = "Equalize",
      .summary = "Histogram equalization: spreads the grey levels so that each range is used equally.",
      .fields = {{.name = "mode",
                  .initial = member<&EqualizeParameters::mode>(),
                  .label = "Mode",
                  .help = "global uses one table for the whole picture. clahe gives each tile its own, "
                          "limits its contrast, and blends the nearest four.",
                  .choices = {"global", "clahe"}},
                 {.name = "clip",
                  .initial = member<&EqualizeParameters::clip>(),
                  .label = "Clip",
                  .help = "The tallest that a bar of a tile's histogram may be, as a multiple of the mean "
                          "bar. Lower amplifies less noise, and 0 clips nothing.",
                  .unit = "× mean",
                  .max = 1000,
                  .slider_max = 10,
                  .only_with = Choice{"mode", "clahe"}},
                 {.name = "tiles",
                  .initial = member<&EqualizeParameters::tiles>(),
                  .label = "Tiles",
                  .help = "How many tiles lie along each side.",
                  .unit = "a side",
                  .min = 1,
                  .max = 64,
                  .slider_max = 32,
                  .only_with = Choice{"mode", "clahe"}}},
      .outputs = equalize_outputs,
      .result_kind = equalize_kind,
      .survey = survey_levels,
      .explain = explain_equalize};
}

}  // namespace ks
