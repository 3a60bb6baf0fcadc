#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/results/labels.h"

// Histograms of a label map's codes, which is how textures are told apart.
namespace ks {

// A rectangle of whole pixels. `left` and `top` are included, `right` and `bottom` are not.
struct CodeRegion {
  int left = 0;
  int top = 0;
  int right = max_side;
  int bottom = max_side;

  bool operator==(const CodeRegion&) const = default;
};

struct CodeHistogram {
  struct Bar {
    std::uint32_t code = 0;
    std::uint32_t count = 0;

    bool operator==(const Bar&) const = default;
  };
  static constexpr std::size_t most_shown = 1024;

  std::vector<Bar> bars{};       // the codes that occur, in rising order
  std::vector<Bar> commonest{};  // the commonest of `bars`, no more than a plot can show
  std::uint32_t total = 0;

  std::uint32_t count_of(std::uint32_t code) const;
};

// Counts the codes in a region of `labels`, a host buffer. Pixels outside the buffer or in the map's margin
// are left out.
CodeHistogram code_histogram(const LabelMap& map, const Buffer& labels, CodeRegion region = {});

// Half the sum of (p - q)^2 / (p + q) over the codes' shares: 0 for the same mix of codes, and 1 if no code
// is in both. Nothing if either histogram is empty.
std::optional<double> chi_square_distance(const CodeHistogram& first, const CodeHistogram& second);

}  // namespace ks
