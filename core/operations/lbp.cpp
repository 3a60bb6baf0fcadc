#include "core/operations/lbp.h"

#include <cmath>
#include <numbers>

#include "core/inspect/explainers.h"

namespace ks {
namespace {

LabelMap label_map(const LbpParameters& parameters) {
  const int count = parameters.samples;
  LabelMap map;
  map.last_ordered = lbp_code(all_bits(count), count, parameters.mapping);
  map.margin = static_cast<int>(std::ceil(parameters.radius));
  map.regions = parameters.regions;
  map.scale_name = "code";
  map.low_meaning = "bright spot";
  map.high_meaning = "dark spot or flat";
  if (parameters.mapping == LbpMapping::uniform) map.scale_name = "samples at least as bright as the centre";
  if (parameters.mapping == LbpMapping::uniform || parameters.mapping == LbpMapping::nri_uniform) {
    map.other_meaning = "not uniform";
  }
  return map;
}

std::vector<Shape> lbp_outputs(const Parameters& parameters, const Shape& input) {
  const LabelMap map = label_map(parameters.as<LbpParameters>());
  const std::uint32_t largest = map.last_label();
  ValueType type = ValueType::u32;
  if (largest <= UINT16_MAX) type = ValueType::u16;
  if (largest <= UINT8_MAX) type = ValueType::u8;
  return {{input.width, input.height, 1, type}};
}

ResultKind lbp_kind(const Parameters& parameters) {
  return label_map(parameters.as<LbpParameters>());
}

}  // namespace

LbpRing lbp_ring(const LbpParameters& parameters) {
  LbpRing ring{.count = parameters.samples,
               .margin = static_cast<int>(std::ceil(parameters.radius)),
               .mapping = parameters.mapping};
  const auto snapped = [](double offset) { return std::round(offset * lbp_unit) / lbp_unit; };
  const auto below = [](double offset) { return static_cast<int>(std::floor(offset)); };
  const auto above = [](double offset) { return static_cast<int>(std::ceil(offset)); };
  const auto share = [](double offset) { return static_cast<int>((offset - std::floor(offset)) * lbp_unit); };
  for (int i = 0; i < ring.count; ++i) {
    const double angle = 2 * std::numbers::pi * i / ring.count;
    const double dx = snapped(parameters.radius * std::cos(angle));
    const double dy = snapped(-parameters.radius * std::sin(angle));
    ring.samples.at(i) = {below(dx), above(dx), below(dy), above(dy), share(dx), share(dy)};
  }
  return ring;
}

Operation lbp_operation() {
  return {
      .name = "lbp",
      .title = "LBP",
      .summary = "Local binary patterns: one bit for each neighbour that is at least as bright as the pixel.",
      .fields =
          {{.name = "radius",
            .initial = member<&LbpParameters::radius>(),
            .label = "Radius",
            .help = "The radius of the ring of samples.",
            .unit = "px",
            .min = 0.5,
            .max = LbpRing::max_radius},
           {.name = "samples",
            .initial = member<&LbpParameters::samples>(),
            .label = "Samples",
            .help = "How many samples lie on the ring. Each gives one bit.",
            .unit = "bits",
            .min = 4,
            .max = LbpRing::max_samples},
           {.name = "mapping",
            .initial = member<&LbpParameters::mapping>(),
            .label = "Mapping",
            .help = "raw keeps the bits, ror takes their smallest rotation, uniform counts them if they form "
                    "one run, and nri-uniform also keeps where that run starts.",
            .choices = {"raw", "ror", "uniform", "nri-uniform"}},
           {.name = "regions",
            .initial = member<&LbpParameters::regions>(),
            .label = "Regions",
            .help = "For a data set's rows: the picture is cut into this many regions each way, and each "
                    "gives a histogram. The codes stay the same.",
            .unit = "a side",
            .min = 1,
            .max = 16,
            .slider_max = 8}},
      .needs_grey = true,
      .outputs = lbp_outputs,
      .result_kind = lbp_kind,
      .explain = explain_lbp};
}

}  // namespace ks
