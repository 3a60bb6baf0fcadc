#include "core/operations/hog.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/inspect/explainers.h"

namespace ks {
namespace {

constexpr std::size_t max_descriptor_bytes = std::size_t{1} << 30;

std::vector<Shape> hog_outputs(const Parameters& parameters, const Shape& input) {
  const auto& hog = parameters.as<HogParameters>();
  const Shape cells{input.width / hog.cell, input.height / hog.cell, hog.bins, ValueType::f32};
  if (cells.width < hog.block || cells.height < hog.block) {
    throw Error(
        fmt::format("the image ({}x{} px) is smaller than one block ({}x{} px); use a smaller cell or block",
                    input.width, input.height, hog.cell * hog.block, hog.cell * hog.block));
  }
  const Shape descriptor{cells.width - hog.block + 1, cells.height - hog.block + 1,
                         hog.block * hog.block * hog.bins, ValueType::f32};
  if (descriptor.bytes() > max_descriptor_bytes) {
    throw Error(
        fmt::format("the descriptor would take {:.2f} GB, and the limit is 1 GB; use a larger cell, a "
                    "smaller block or fewer bins",
                    static_cast<double>(descriptor.bytes()) / max_descriptor_bytes));
  }
  return {descriptor, cells};
}

Size hog_input_size(const Parameters& parameters) {
  return parameters.as<HogParameters>().resize;
}

ResultKind hog_kind(const Parameters& parameters) {
  const auto& hog = parameters.as<HogParameters>();
  return GlyphField(hog.cell, hog.block, hog.bins, hog.binning == HogBinning::nearest ? 0.0F : 0.5F);
}

}  // namespace

Operation hog_operation() {
  return {
      .name = "hog",
      .title = "HOG",
      .summary = "Histograms of oriented gradients: which way the edges run in each cell.",
      .fields = {{.name = "cell",
                  .initial = member<&HogParameters::cell>(),
                  .label = "Cell",
                  .help = "The side of the square that one histogram covers.",
                  .unit = "px",
                  .min = 2,
                  .max = HogParameters::max_cell},
                 {.name = "block",
                  .initial = member<&HogParameters::block>(),
                  .label = "Block",
                  .help = "The side of the square of cells that is normalised together.",
                  .unit = "cells",
                  .min = 1,
                  .max = 8},
                 {.name = "bins",
                  .initial = member<&HogParameters::bins>(),
                  .label = "Bins",
                  .help = "How many directions share the 180 degrees.",
                  .unit = "bins",
                  .min = 2,
                  .max = HogParameters::max_bins},
                 {.name = "binning",
                  .initial = member<&HogParameters::binning>(),
                  .label = "Binning",
                  .help =
                      "nearest centres bin 0 on 0 degrees, floor starts it there (as scikit-image does), and "
                      "linear splits each vote between two bins.",
                  .choices = {"nearest", "floor", "linear"}},
                 {.name = "norm",
                  .initial = member<&HogParameters::norm>(),
                  .label = "Norm",
                  .help = "How a block is normalised. l2-hys caps l2 at 0.2 and normalises again.",
                  .choices = {"l2", "l2-hys", "l1", "l1-sqrt"}},
                 {.name = "resize",
                  .initial = member<&HogParameters::resize>(),
                  .label = "Resize",
                  .help = "Scales the picture to this size first, bilinearly.",
                  .unit = "px",
                  .min = 2,
                  .max = max_side,
                  .when_unset = "off"}},
      .needs_grey = true,
      .tolerance = 1e-5,
      .input_size = hog_input_size,
      .outputs = hog_outputs,
      .result_kind = hog_kind,
      .explain = explain_hog};
}

}  // namespace ks
