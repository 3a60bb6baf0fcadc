#include <algorithm>
#include <array>

#include "cpu/classic_tracker.h"
#include "cpu/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/simd/track.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ks::cpu::HWY_NAMESPACE {
namespace {

constexpr int max_template_side = 2 * TrackParameters::max_template_radius + 1;
constexpr int max_region_side = max_template_side + TrackParameters::max_max_move - 1;
constexpr int widest_vector = 32;

// The template and the region as 16-bit rows, padded with zeros to whole vectors.
struct Patches {
  int side;
  int pattern_pitch;
  int region_pitch;
  alignas(64) std::array<std::int16_t,
                         std::size_t{max_template_side} * round_up(max_template_side, widest_vector)> pattern;
  alignas(64)
      std::array<std::int16_t, std::size_t{max_region_side} * (max_region_side + 2 * widest_vector)> region;

  std::int16_t* pattern_row(std::ptrdiff_t y) { return pattern.data() + y * pattern_pitch; }
  std::int16_t* region_row(std::ptrdiff_t y) { return region.data() + y * region_pitch; }
};

classic::Moments load_pattern(const classic::TemplateValue* values, Patches& patches) {
  classic::Moments moments;
  std::fill_n(patches.pattern.begin(), patches.side * patches.pattern_pitch, 0);
  for (int y = 0; y < patches.side; ++y, values += patches.side) {
    std::int16_t* row = patches.pattern_row(y);
    for (int x = 0; x < patches.side; ++x) row[x] = static_cast<std::int16_t>(classic::correlated(values[x]));
  }
  for (int i = 0; i < patches.side * patches.pattern_pitch; ++i) moments.add(patches.pattern[i]);
  return moments;
}

void load_region(const TrackParameters& track, Pixels frame, const classic::Follower& follower,
                 Patches& patches) {
  const int side = classic::region_side(track);
  const classic::Position corner = classic::region_corner(track, follower.position);
  const classic::Position anchor = follower.anchor;
  const int left = std::max({corner.x, anchor.x - track.search_radius, 0});
  const int top = std::max({corner.y, anchor.y - track.search_radius, 0});
  const int right = std::min({corner.x + side, anchor.x + track.search_radius + 1, frame.width});
  const int bottom = std::min({corner.y + side, anchor.y + track.search_radius + 1, frame.height});
  std::fill_n(patches.region.begin(), side * patches.region_pitch, 0);
  for (int y = top; y < bottom && left < right; ++y) {
    std::copy(frame.row(y) + left, frame.row(y) + right,
              patches.region_row(y - corner.y) + (left - corner.x));
  }
}

// Adds the lanes as 64-bit numbers, from their halves.
HWY_INLINE std::int64_t total_of(hn::Vec<Ints> sums) {
  const Ints ints;
  const std::int64_t high = hn::GetLane(hn::SumOfLanes(ints, hn::ShiftRight<16>(sums)));
  return high * 65536 + hn::GetLane(hn::SumOfLanes(ints, hn::And(sums, hn::Set(ints, 0xFFFF))));
}

// The sums of products for the windows at (x, y) and (x + 1, y), which share their loads of the template.
std::array<std::int64_t, 2> products_at(Patches& patches, int x, int y) {
  const Shorts shorts;
  constexpr int additions_before_overflow = 128;
  const int rows_at_once = additions_before_overflow / (patches.pattern_pitch / lanes(shorts));
  std::array<std::int64_t, 2> totals{};
  for (int first_row = 0; first_row < patches.side; first_row += rows_at_once) {
    const int rows = std::min(rows_at_once, patches.side - first_row);
    auto here = hn::Zero(Ints());
    auto beside = hn::Zero(Ints());
    for (int i = 0; i < patches.side; i += lanes(shorts)) {
      const std::int16_t* pattern = patches.pattern_row(first_row) + i;
      const std::int16_t* window = patches.region_row(y + first_row) + x + i;
      for (int row = 0; row < rows; ++row, pattern += patches.pattern_pitch, window += patches.region_pitch) {
        const auto expected = hn::Load(shorts, pattern);
        here = hn::Add(here, pair_products(expected, hn::LoadU(shorts, window)));
        beside = hn::Add(beside, pair_products(expected, hn::LoadU(shorts, window + 1)));
      }
    }
    totals[0] += total_of(here);
    totals[1] += total_of(beside);
  }
  return totals;
}

// The sums and squares of each column of the region, over the rows of one window.
struct Columns {
  std::array<std::int32_t, max_region_side> sums{};
  std::array<std::int32_t, max_region_side> squares{};

  void add_row(const std::int16_t* row, int count, int sign) {
    for (int x = 0; x < count; ++x) {
      sums[x] += sign * row[x];
      squares[x] += sign * row[x] * row[x];
    }
  }

  void add_to(classic::Moments& window, int x, std::int64_t sign) const {
    window.sum += sign * sums[x];
    window.squares += sign * squares[x];
  }
};

void score_candidates(const TrackParameters& track, Pixels frame, const classic::Follower& follower,
                      const classic::TemplateValue* values, double* scores) {
  const int side = classic::template_side(track);
  const int region_side = classic::region_side(track);
  Patches patches;
  patches.side = side;
  patches.pattern_pitch = round_up(side, lanes(Shorts()));
  patches.region_pitch = patches.pattern_pitch + track.max_move;
  const classic::Moments pattern = load_pattern(values, patches);
  load_region(track, frame, follower, patches);

  Columns columns;
  for (int y = 0; y < side - 1; ++y) columns.add_row(patches.region_row(y), region_side, 1);
  for (int y = 0; y < track.max_move; ++y) {
    columns.add_row(patches.region_row(y + side - 1), region_side, 1);
    classic::Moments window;
    for (int x = 0; x < side - 1; ++x) columns.add_to(window, x, 1);
    std::array<std::int64_t, 2> products{};
    for (int x = 0; x < track.max_move; ++x) {
      if (x % 2 == 0) products = products_at(patches, x, y);
      columns.add_to(window, x + side - 1, 1);
      scores[x * track.max_move + y] =
          classic::correlation(classic::template_area(track), pattern, window, products[x % 2]);
      columns.add_to(window, x, -1);
    }
    columns.add_row(patches.region_row(y), region_side, -1);
  }
}

}  // namespace
}  // namespace ks::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ks::cpu {

HWY_EXPORT(score_candidates);

std::unique_ptr<Tracker> track_simd(const Parameters& parameters, int threads) {
  return make_classic_tracker(
      parameters, threads,
      [](const TrackParameters& track, Pixels frame, const classic::Follower& follower,
         const classic::TemplateValue* values,
         double* scores) { HWY_DYNAMIC_DISPATCH(score_candidates)(track, frame, follower, values, scores); });
}

}  // namespace ks::cpu
#endif
