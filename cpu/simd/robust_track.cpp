#include "cpu/kernels.h"
#include "cpu/robust_tracker.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/simd/robust_track.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/lanes-inl.h"

// Each lane does what patch.h does for one column, in the same order and with no fused multiply-add.
HWY_BEFORE_NAMESPACE();
namespace ks::cpu::HWY_NAMESPACE {
namespace {

using robust::patch_side;
using Values = hn::Vec<Floats>;

HWY_INLINE Values repeat(float value) {
  return hn::Set(Floats(), value);
}

// One gather reads a pixel and its right neighbour. Past the last column the neighbour has no weight.
HWY_INLINE Values along_row(Pixels frame, hn::Vec<Ints> offsets, Values fraction) {
  const auto words = hn::GatherOffset(Ints(), reinterpret_cast<const std::int32_t*>(frame.data), offsets);
  const auto byte = hn::Set(Ints(), 0xFF);
  const Values left = hn::ConvertTo(Floats(), words & byte);
  const Values right = hn::ConvertTo(Floats(), hn::ShiftRight<8>(words) & byte);
  return left + fraction * (right - left);
}

HWY_NOINLINE void sample_patch(Pixels frame, const robust::Pose& pose, robust::Patch& patch) {
  const auto pitch = hn::Set(Ints(), static_cast<std::int32_t>(frame.pitch));
  const auto last_row = hn::Set(Ints(), frame.height - 1);
  const auto inside = [](Values place, int size) HWY_ATTR {
    return hn::Min(hn::IfThenElseZero(place > repeat(0), place), repeat(static_cast<float>(size - 1)));
  };
  for (int column = 0; column < patch_side; column += lanes(Floats())) {
    const Values across = hn::Iota(Floats(), static_cast<float>(column) - robust::patch_middle) *
                          repeat(robust::sample_spacing);
    const Values across_x = across * repeat(pose.shape.across.x);
    const Values across_y = across * repeat(pose.shape.across.y);
    for (int i = column; i < robust::patch_area; i += patch_side) {
      const robust::Vector down = pose.shape.down * robust::offset_of(i).y;
      const Values x = inside(repeat(pose.centre.x) + (across_x + repeat(down.x)), frame.width);
      const Values y = inside(repeat(pose.centre.y) + (across_y + repeat(down.y)), frame.height);
      const auto left = hn::ConvertTo(Ints(), x);
      const auto top = hn::ConvertTo(Ints(), y);
      const auto offsets = top * pitch + left;
      const Values fraction = x - hn::ConvertTo(Floats(), left);
      const Values upper = along_row(frame, offsets, fraction);
      const Values lower = along_row(frame, offsets + hn::IfThenElseZero(top < last_row, pitch), fraction);
      hn::StoreU(upper + (y - hn::ConvertTo(Floats(), top)) * (lower - upper) - repeat(robust::mid_grey),
                 Floats(), &patch[i]);
    }
  }
}

HWY_NOINLINE float dot_patches(const robust::Patch& a, const robust::Patch& b) {
  std::array<float, patch_side> columns;
  for (int column = 0; column < patch_side; column += lanes(Floats())) {
    Values sum = repeat(0);
    for (int i = column; i < robust::patch_area; i += patch_side)
      sum += hn::LoadU(Floats(), &a[i]) * hn::LoadU(Floats(), &b[i]);
    hn::StoreU(sum, Floats(), &columns[column]);
  }
  return robust::folded_sum(columns);
}

struct Sums {
  Values mean;
  Values squares;
  Values products;
};

HWY_INLINE void add_cell(Sums& sums, const float* cells, Values weight, Values pattern) {
  const Values seen = hn::LoadU(Floats(), cells);
  const Values weighted = weight * seen;
  sums.mean += weighted;
  sums.squares += weighted * seen;
  sums.products += pattern * seen;
}

HWY_INLINE void store_scores(const Sums& sums, float* scores) {
  const Values variance = sums.squares - sums.mean * sums.mean + repeat(robust::flat_variance);
  hn::StoreU(sums.products / hn::Sqrt(variance), Floats(), scores);
}

// Two rows of candidates at a time, so that no addition waits for the one before it.
HWY_NOINLINE void score_patch(const robust::SearchInput& input, robust::Patch& scores) {
  using robust::cells_across;
  using robust::region_side;
  for (int y = 0; y < patch_side; y += 2) {
    for (int x = 0; x < patch_side; x += lanes(Floats())) {
      Sums upper{repeat(0), repeat(0), repeat(0)};
      Sums lower = upper;
      for (int row = 0; row < cells_across; ++row) {
        const float* cells = &input.region[(y + 2 * row) * region_side + x];
        for (int cell = row * cells_across; cell < (row + 1) * cells_across; ++cell, cells += 2) {
          const Values weight = repeat(input.weights[cell]);
          const Values pattern = repeat(input.pattern[cell]);
          add_cell(upper, cells, weight, pattern);
          add_cell(lower, cells + region_side, weight, pattern);
        }
      }
      store_scores(upper, &scores[y * patch_side + x]);
      store_scores(lower, &scores[(y + 1) * patch_side + x]);
    }
  }
}

struct VectorLoops {
  static constexpr auto sample = sample_patch;
  static constexpr auto dot = dot_patches;
  static constexpr auto score = score_patch;
};

// Flattening compiles the stages' own loops for this instruction set too.
HWY_FLATTEN void run_with_vectors(RobustStage stage, robust::Scratch& work, const robust::State& state,
                                  const robust::Frames& frames, robust::Task task) {
  run_stage<VectorLoops>(stage, work, state, frames, task);
}

RunStage stage_runner() {
  return run_with_vectors;
}

}  // namespace
}  // namespace ks::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ks::cpu {

HWY_EXPORT(stage_runner);

std::unique_ptr<Tracker> robust_track_simd(const Parameters& parameters, int threads) {
  return make_robust_tracker(parameters, threads, HWY_DYNAMIC_DISPATCH(stage_runner)());
}

}  // namespace ks::cpu
#endif
