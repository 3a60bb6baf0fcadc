#include "core/operations/lbp.h"

#include <fmt/core.h>

#include "core/inspect/explainers.h"

namespace ks {
namespace {

std::string mapping_in_words(const LbpRing& ring, std::uint32_t pattern, std::uint32_t code) {
  if (ring.mapping == LbpMapping::raw) return "The bits, read as a binary number, are the code.";
  if (ring.mapping == LbpMapping::ror)
    return fmt::format("Of the ring's {} rotations, the smallest is {:0{}b}.", ring.count, code, ring.count);
  const int changes = count_ones(pattern ^ turned(pattern, ring.count));
  const int ones = count_ones(pattern);
  if (changes > 2)
    return fmt::format(
        "Around the ring the bits change {} times. More than twice is not uniform, and all such rings share "
        "one code.",
        changes);
  if (ring.mapping == LbpMapping::uniform)
    return fmt::format(
        "Around the ring the bits change {} times, so it is uniform, and the code is its count of ones.",
        changes);
  if (changes == 0) return fmt::format("All bits are {}, which has a code of its own.", ones == 0 ? 0 : 1);
  const int start = std::countr_zero(pattern & ~turned(pattern, ring.count));
  return fmt::format(
      "The ones form a single run of {0}, from bit {1}: 1 + ({0} - 1) × {2} + ({2} - {1}) mod {2}.", ones,
      start, ring.count);
}

}  // namespace

Explanation explain_lbp(const Parameters& parameters, Pixels input, const Survey& /*survey*/,
                        const Probe& probe) {
  const LbpRing ring = lbp_ring(parameters.as<LbpParameters>());
  const auto read = [&](int dx, int dy) { return input(probe.x + dx, probe.y + dy); };
  RingComparison lbp{.probe = probe, .margin = ring.margin, .centre = read(0, 0)};
  if (!ring.fits(probe.x, probe.y, input.width, input.height)) return lbp;

  for (int dy = -ring.margin; dy <= ring.margin; ++dy) {
    for (int dx = -ring.margin; dx <= ring.margin; ++dx) lbp.values.push_back(read(dx, dy));
  }
  lbp.pattern = lbp_pattern(ring, read);
  constexpr double unit = lbp_unit;
  for (int i = 0; i < ring.count; ++i) {
    const LbpSample& sample = ring.samples.at(i);
    lbp.samples.push_back({sample.left + sample.right_share / unit, sample.top + sample.bottom_share / unit,
                           lbp_value(sample, read) / (unit * unit), ((lbp.pattern >> i) & 1) != 0});
  }
  lbp.code = lbp_code(lbp.pattern, ring.count, ring.mapping);
  lbp.mapping = mapping_in_words(ring, lbp.pattern, lbp.code);
  return lbp;
}

}  // namespace ks
