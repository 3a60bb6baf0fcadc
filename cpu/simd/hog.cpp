#include <algorithm>
#include <cstring>
#include <span>
#include <vector>

#include "core/operations/hog_blocks.h"
#include "core/operations/hog_votes.h"
#include "cpu/bands.h"
#include "cpu/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/simd/hog.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ks::cpu::HWY_NAMESPACE {
namespace {

// The votes of one row of pixels. `bins` may hold the number of bins, which stands for bin 0.
struct RowVotes {
  std::int32_t* bins;
  float* weights;
  float* next_weights;  // for the bin after, with linear binning only
};

HWY_INLINE void vote_by_slant(std::span<const float> limits, hn::Vec<Floats> x, hn::Vec<Floats> y,
                              std::int32_t* bins) {
  const Floats floats;
  const auto turned_x = hn::Xor(x, hn::And(y, hn::SignBit(floats)));
  const auto length = hn::Max(hn::Add(hn::Abs(x), hn::Abs(y)), hn::Set(floats, 1));
  const auto slant = hn::Div(hn::IfThenElse(hn::Eq(y, hn::Zero(floats)), length, turned_x), length);
  auto passed = hn::Zero(Ints());
  for (const float limit : limits) {
    passed =
        hn::Sub(passed, hn::BroadcastSignBit(hn::BitCast(Ints(), hn::Sub(slant, hn::Set(floats, limit)))));
  }
  hn::Store(passed, Ints(), bins);
}

// The vector form of linear_vote, for the votes from i on.
HWY_INLINE void split_votes(const float* angles, int bins, hn::Vec<Ints> x, hn::Vec<Ints> y, RowVotes votes,
                            int i) {
  const Floats floats;
  const Ints ints;
  const auto one = hn::Set(floats, 1);
  const auto in_quadrant = hn::GatherIndex(floats, angles, hn::Add(hn::ShiftLeft<8>(hn::Abs(y)), hn::Abs(x)));
  const auto obtuse = hn::RebindMask(floats, hn::Lt(hn::Mul(x, y), hn::Zero(ints)));
  const auto angle = hn::IfThenElse(obtuse, hn::Sub(one, in_quadrant), in_quadrant);
  const auto position =
      hn::Sub(hn::Mul(angle, hn::Set(floats, static_cast<float>(bins))), hn::Set(floats, 0.5F));
  const auto below = hn::Floor(position);
  const auto share = hn::Sub(position, below);
  const auto bin = hn::ConvertTo(ints, below);
  const auto magnitude = hn::Load(floats, votes.weights + i);
  hn::Store(hn::IfThenElse(hn::Lt(bin, hn::Zero(ints)), hn::Set(ints, bins - 1), bin), ints, votes.bins + i);
  hn::Store(hn::Mul(magnitude, hn::Sub(one, share)), floats, votes.weights + i);
  hn::Store(hn::Mul(magnitude, share), floats, votes.next_weights + i);
}

void vote_row(const HogParameters& hog, std::span<const float> limits, Pixels input, int y, RowVotes votes) {
  const Floats floats;
  const Ints ints;
  const float* angles = hog.binning == HogBinning::linear ? quadrant_angles().data() : nullptr;
  const bool inner_row = y > 0 && y < input.height - 1;
  const std::uint8_t* row = input.row(y);
  const std::uint8_t* above = inner_row ? input.row(y - 1) : row;
  const std::uint8_t* below = inner_row ? input.row(y + 1) : row;
  for (int x = 0; x < input.width; x += lanes(ints)) {
    auto across = hn::Sub(load_widened(ints, row + x + 1), load_widened(ints, row + x - 1));
    if (x == 0 || x + lanes(ints) >= input.width) {
      const auto column = hn::Iota(ints, x);
      across = hn::IfThenElseZero(
          hn::And(hn::Gt(column, hn::Zero(ints)), hn::Lt(column, hn::Set(ints, input.width - 1))), across);
    }
    const auto down = hn::Sub(load_widened(ints, below + x), load_widened(ints, above + x));
    const auto gx = hn::ConvertTo(floats, across);
    const auto gy = hn::ConvertTo(floats, down);
    hn::Store(hn::Sqrt(hn::MulAdd(gx, gx, hn::Mul(gy, gy))), floats, votes.weights + x);
    if (angles != nullptr) {
      split_votes(angles, hog.bins, across, down, votes, x);
    } else {
      vote_by_slant(limits, gx, gy, votes.bins + x);
    }
  }
}

// Visits the cells in turn, so that one addition never waits for the last. Each cell has bins + 1 sums.
void add_votes(const HogParameters& hog, int cell_count, const std::int32_t* bins, const float* weights,
               double* sums) {
  const int cell = hog.cell;
  const int stride = hog.bins + 1;
  constexpr int cells_at_once = 32;
  for (int first = 0; first < cell_count; first += cells_at_once) {
    const int last = std::min(first + cells_at_once, cell_count);
    for (int column = 0; column < cell; ++column) {
      double* histogram = sums + std::ptrdiff_t{first} * stride;
      for (int x = first * cell + column; x < last * cell; x += cell, histogram += stride) {
        histogram[bins[x]] += weights[x];
      }
    }
  }
}

void fill_cells(const HogParameters& hog, std::span<const float> limits, Pixels input, View<float> cells,
                int begin, int end, BufferPool& scratch) {
  const Buffer vote_rows = scratch.take({input.width, 3, 1, ValueType::f32});
  const RowVotes votes{vote_rows.view<std::int32_t>().row(0), vote_rows.view<float>().row(1),
                       vote_rows.view<float>().row(2)};
  // In floats, the 4096 votes of the largest cell would gather more error than variants may differ by.
  const Buffer sum_row = scratch.take({cells.width, 1, hog.bins + 1, ValueType::u64});
  const auto sums = sum_row.view<double>();
  const double per_pixel = 1.0 / (hog.cell * hog.cell);
  for (int row = begin; row < end; ++row) {
    std::fill_n(sums.data, sums.row_values(), 0);
    for (int y = row * hog.cell; y < (row + 1) * hog.cell; ++y) {
      vote_row(hog, limits, input, y, votes);
      add_votes(hog, cells.width, votes.bins, votes.weights, sums.data);
      if (hog.binning == HogBinning::linear)
        add_votes(hog, cells.width, votes.bins, votes.next_weights, sums.data + 1);
    }
    for (int column = 0; column < cells.width; ++column) {
      double* sum = &sums(column, 0);
      float* values = &cells(column, row);
      sum[0] += sum[hog.bins];
      for (int bin = 0; bin < hog.bins; ++bin) values[bin] = static_cast<float>(sum[bin] * per_pixel);
    }
  }
}

// One block: `rows` runs of `length` values, which lie `pitch` values apart.
struct Block {
  const float* values;
  std::ptrdiff_t pitch;
  int rows;
  int length;
};

// Adds up `term(values)` over the block.
template <class Term>
HWY_INLINE float sum_over(const Block& block, const Term& term) {
  const Floats floats;
  auto total = hn::Zero(floats);
  for (int row = 0; row < block.rows; ++row) {
    auto sum = hn::Zero(floats);
    for (int i = 0; i < block.length; i += lanes(floats)) {
      const auto values = hn::LoadU(floats, block.values + row * block.pitch + i);
      sum = hn::Add(sum, term(hn::IfThenElseZero(hn::FirstN(floats, block.length - i), values)));
    }
    total = hn::Add(total, sum);
  }
  return hn::GetLane(hn::SumOfLanes(floats, total));
}

// Stores `map(values)`. It writes whole vectors while they end before `limit`: the next run overwrites the
// excess.
template <class Map>
HWY_INLINE void write_block(const Block& block, float* output, const float* limit, const Map& map) {
  const Floats floats;
  for (int row = 0; row < block.rows; ++row, output += block.length) {
    for (int i = 0; i < block.length; i += lanes(floats)) {
      const auto values = map(hn::LoadU(floats, block.values + row * block.pitch + i));
      if (output + i + lanes(floats) <= limit) {
        hn::StoreU(values, floats, output + i);
      } else {
        std::array<float, hn::MaxLanes(Floats())> staged{};
        hn::StoreU(values, floats, staged.data());
        std::copy(staged.begin(), staged.begin() + (limit - output - i), output + i);
      }
    }
  }
}

HWY_INLINE void describe(const Block& block, HogNorm norm, float* output, const float* limit) {
  using Values = hn::Vec<Floats>;
  const Floats floats;
  const auto same = [](Values v) HWY_ATTR { return v; };
  const auto squared = [](Values v) HWY_ATTR { return hn::Mul(v, v); };
  const Values scale = hn::Set(
      floats, block_scale(norm, sums_squares(norm) ? sum_over(block, squared) : sum_over(block, same)));
  const auto scaled = [&](Values v) HWY_ATTR { return hn::Mul(v, scale); };
  if (norm == HogNorm::l2_hys) {
    const auto capped = [&](Values v) HWY_ATTR { return hn::Min(scaled(v), hn::Set(floats, hog_cap)); };
    const Values again = hn::Set(
        floats, block_scale(norm, sum_over(block, [&](Values v) HWY_ATTR { return squared(capped(v)); })));
    write_block(block, output, limit, [&](Values v) HWY_ATTR { return hn::Mul(capped(v), again); });
  } else if (norm == HogNorm::l1_sqrt) {
    write_block(block, output, limit, [&](Values v) HWY_ATTR { return hn::Sqrt(scaled(v)); });
  } else {
    write_block(block, output, limit, scaled);
  }
}

void describe_blocks(const HogParameters& hog, View<const float> cells, View<float> descriptor, int begin,
                     int end) {
  for (int y = begin; y < end; ++y) {
    const float* row_end = descriptor.row(y) + descriptor.row_values();
    for (int x = 0; x < descriptor.width; ++x) {
      describe({&cells(x, y), cells.pitch, hog.block, hog.block * hog.bins}, hog.norm, &descriptor(x, y),
               row_end);
    }
  }
}

}  // namespace
}  // namespace ks::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ks::cpu {

HWY_EXPORT(fill_cells);
HWY_EXPORT(describe_blocks);

void hog_simd(const Run& run) {
  const auto& hog = run.parameters.as<HogParameters>();
  const std::vector<float> limits = slant_limits(run.state<CachedHogBins>().get(hog));
  const auto cells = run.outputs[hog_cells].view<float>();
  const auto descriptor = run.outputs[hog_descriptor].view<float>();
  for_each_band({.pass = "vote", .count = cells.height, .height = hog.cell, .halo = 1}, run.threads,
                [&](int begin, int end) {
                  HWY_DYNAMIC_DISPATCH(fill_cells)(hog, limits, run.input.pixels(), cells, begin, end,
                                                   run.scratch);
                });
  for_each_band({.pass = "normalise", .count = descriptor.height, .height = hog.cell}, run.threads,
                [&](int begin, int end) {
                  HWY_DYNAMIC_DISPATCH(describe_blocks)(hog, cells.read_only(), descriptor, begin, end);
                });
}

}  // namespace ks::cpu
#endif
