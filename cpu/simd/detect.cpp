// A level's cells and blocks are numbered in reading order, and each bin or feature has a plane of its own. A
// vector then holds the same value of neighbouring blocks or windows, and no sum runs across its lanes.
#include "core/operations/detect.h"

#include "core/learning/suppression.h"
#include "cpu/bands.h"
#include "cpu/kernels.h"
#include "cpu/simd/stages.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/simd/detect.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ks::cpu::HWY_NAMESPACE {
namespace {

constexpr int vectors_at_once = 8;
constexpr int slack = vectors_at_once * 16;  // values that may be read past a plane's last block

void halve_row(Pixels larger, int y, std::uint8_t* half) {
  const UnsignedShorts shorts;
  const std::uint8_t* top = larger.row(2 * y);
  const std::uint8_t* bottom = larger.row(std::min(2 * y + 1, larger.height - 1));
  const auto pair_sums = [&](const std::uint8_t* bytes) HWY_ATTR {
    const auto pairs = hn::BitCast(shorts, hn::LoadU(Bytes(), bytes));
    return hn::Add(hn::And(pairs, hn::Set(shorts, 0xFF)), hn::ShiftRight<8>(pairs));
  };
  for (int x = 0; x < larger.width; x += lanes(Bytes())) {
    const auto sum = hn::Add(hn::Add(pair_sums(top + x), pair_sums(bottom + x)), hn::Set(shorts, 2));
    store_narrowed(hn::BitCast(Shorts(), hn::ShiftRight<2>(sum)), half + x / 2);
  }
  half[(larger.width - 1) / 2] = halved_at(larger, (larger.width - 1) / 2, y);
}

// Samples the rows of a level, with a pixel more at each end, and keeps the last three.
class LevelRows {
 public:
  LevelRows(Pixels octave, const Sampling& at, int width, BufferPool& scratch)
      : octave_(octave),
        at_(at),
        columns_(scratch.take({width + 2, 2, 1, ValueType::u32})),
        rows_(scratch.take({width + 2, 3})) {
    const auto columns = columns_.view<std::int32_t>();
    const auto source_of = [&](int x) {
      return between(at.left + (std::min(x, width + 1) - 1) * at.step_x, octave.width);
    };
    first_ = std::min(source_of(0).first, source_of(width + 1).first);
    blended_ =
        scratch.take({std::abs(source_of(width + 1).first - source_of(0).first) + 2, 1, 1, ValueType::u16});
    for (int x = 0; x < columns.pitch; ++x) {
      const Between source = source_of(x);
      columns(x, 0) = 2 * (source.first - first_);
      columns(x, 1) = pack_pair(128 - source.share, source.share);
    }
  }

  const std::uint8_t* row(int y) const { return rows_.pixels().row((y + 3) % 3) + 1; }

  void sample(int y) const {
    const Shorts shorts;
    const Ints ints;
    const Between down = between(at_.top + y * at_.step_y, octave_.height);
    const std::uint8_t* top = octave_.row(down.first) + first_;
    const std::uint8_t* bottom = down.share > 0 ? top + octave_.pitch : top;
    const auto blended = blended_.view<std::int16_t>();
    const auto top_share = hn::Set(shorts, static_cast<std::int16_t>(128 - down.share));
    const auto bottom_share = hn::Set(shorts, static_cast<std::int16_t>(down.share));
    for (int x = 0; x < blended.width; x += lanes(shorts))
      hn::Store(hn::Add(hn::Mul(load_widened(shorts, top + x), top_share),
                        hn::Mul(load_widened(shorts, bottom + x), bottom_share)),
                shorts, blended.data + x);
    const auto columns = columns_.view<const std::int32_t>();
    const hn::Rebind<std::uint8_t, Ints> bytes;
    std::uint8_t* output = rows_.mutable_pixels().row((y + 3) % 3);
    for (int x = 0; x < columns.width; x += lanes(ints)) {
      const auto pairs = hn::GatherOffset(ints, reinterpret_cast<const std::int32_t*>(blended.data),
                                          hn::Load(ints, columns.row(0) + x));
      const auto sum =
          pair_products(hn::BitCast(shorts, pairs), hn::BitCast(shorts, hn::Load(ints, columns.row(1) + x)));
      hn::StoreU(hn::DemoteTo(bytes, hn::ShiftRight<14>(hn::Add(sum, hn::Set(ints, 8192)))), bytes,
                 output + x);
    }
  }

 private:
  Pixels octave_;
  Sampling at_;
  int first_ = 0;   // the octave's leftmost column that is read
  Buffer columns_;  // each pixel's place in `blended_`, in bytes, and its two weights
  Buffer blended_;
  Buffer rows_;
};

// The vector form of split_vote. Each pixel's two weights lie side by side, so that one addition takes both.
void vote_row(const LevelRows& rows, int y, int width, int bins, std::int32_t* slots, std::int32_t* weights) {
  const Floats floats;
  const Ints ints;
  const auto all = [&](float value) HWY_ATTR { return hn::Set(floats, value); };
  const std::uint8_t* above = rows.row(y - 1);
  const std::uint8_t* row = rows.row(y);
  const std::uint8_t* below = rows.row(y + 1);
  for (int i = 0; i < width; i += lanes(ints)) {
    const auto across =
        hn::ConvertTo(floats, hn::Sub(load_widened(ints, row + i + 1), load_widened(ints, row + i - 1)));
    const auto down =
        hn::ConvertTo(floats, hn::Sub(load_widened(ints, below + i), load_widened(ints, above + i)));
    const auto slope = hn::Div(hn::Sub(hn::Abs(down), hn::Abs(across)),
                               hn::Max(hn::Add(hn::Abs(across), hn::Abs(down)), all(1)));
    const auto square = hn::Mul(slope, slope);
    const auto factor =
        hn::Add(all(arc_1), hn::Mul(square, hn::Add(all(arc_3), hn::Mul(square, all(arc_5)))));
    const auto acute = hn::Add(all(0.25F), hn::Mul(slope, factor));
    const auto angle = hn::IfThenElse(hn::Lt(hn::Mul(across, down), all(0)), hn::Sub(all(1), acute), acute);
    const auto position = hn::Add(hn::Mul(angle, all(static_cast<float>(bins))), all(0.5F));
    const auto slot = hn::ConvertTo(ints, position);
    const auto magnitude =
        hn::Mul(hn::Sqrt(hn::MulAdd(across, across, hn::Mul(down, down))), all(votes_per_level));
    const auto next = hn::ConvertTo(ints, hn::Mul(magnitude, hn::Sub(position, hn::ConvertTo(floats, slot))));
    hn::Store(slot, ints, slots + i);
    hn::StoreInterleaved2(hn::Sub(hn::ConvertTo(ints, magnitude), next), next, ints,
                          weights + std::ptrdiff_t{2} * i);
  }
}

// The vector form of square_pattern.
void pattern_row(const LevelRows& rows, int y, int width, std::uint8_t* patterns) {
  const Bytes bytes;
  for (int x = 0; x < width; x += lanes(bytes)) {
    const auto centre = hn::LoadU(bytes, rows.row(y) + x);
    const auto bit = [&](int dx, int dy, std::uint8_t value) HWY_ATTR {
      return hn::IfThenZeroElse(hn::Lt(hn::LoadU(bytes, rows.row(y + dy) + x + dx), centre),
                                hn::Set(bytes, value));
    };
    hn::Store(hn::Or(hn::Or(hn::Or(bit(1, 0, 1), bit(1, -1, 2)), hn::Or(bit(0, -1, 4), bit(-1, -1, 8))),
                     hn::Or(hn::Or(bit(-1, 0, 16), bit(-1, 1, 32)), hn::Or(bit(0, 1, 64), bit(1, 1, 128)))),
              bytes, patterns + x);
  }
}

// Calls `add(cell, x)` for each pixel of a row. It visits the cells in turn, so that one addition never waits
// for the last.
template <class Add>
HWY_INLINE void for_each_pixel(int cells, int side, const Add& add) {
  for (int column = 0; column < side; ++column) {
#pragma GCC unroll 4
    for (int cell = 0; cell < cells; ++cell) add(cell, cell * side + column);
  }
}

// `sums` has a slot more than there are bins. Each holds a vote for the bin before it, and one for its own.
void store_votes(View<std::uint64_t> sums, View<float> votes, int first_cell) {
  const int bins = votes.height;
  for (int cell = 0; cell < sums.width; ++cell) {
    std::uint64_t* slots = &sums(cell, 0);
    slots[0] = slots[bins] += slots[0];
    for (int bin = 0; bin < bins; ++bin)
      votes(first_cell + cell, bin) =
          static_cast<float>(static_cast<std::int32_t>((slots[bin] >> 32) + slots[bin + 1]));
    std::fill_n(slots, bins + 1, 0);
  }
}

void fill_cells(const WindowLayout& layout, const LevelRows& rows, Size cells, View<float> votes,
                View<std::int16_t> counts, BufferPool& scratch) {
  const int side = layout.cell;
  const int width = cells.width * side;
  const Buffer slot_row = scratch.take({width, 1, 1, ValueType::u32});
  const Buffer weight_row = scratch.take({width, 1, 1, ValueType::u64});
  const Buffer sum_row = scratch.take({cells.width, 1, layout.bins + 1, ValueType::u64});
  const auto sums = sum_row.view<std::uint64_t>();
  std::fill_n(sums.data, sums.row_values(), 0);
  std::array<std::int16_t*, 256> plane_of{};
  for (std::size_t i = 0; i < plane_of.size() && layout.lbp_bins() > 0; ++i)
    plane_of[i] = counts.row(pattern_bins()[i]);

  rows.sample(-1);
  rows.sample(0);
  for (int y = 0; y < cells.height * side; ++y) {
    rows.sample(y + 1);
    const int first_cell = y / side * cells.width;
    if (layout.lbp_bins() > 0) {
      std::uint8_t* patterns = slot_row.mutable_pixels().data;
      pattern_row(rows, y, width, patterns);
      for_each_pixel(cells.width, side, [&](int cell, int x) { ++plane_of[patterns[x]][first_cell + cell]; });
    }
    if (layout.hog_bins() == 0) continue;
    std::int32_t* slots = slot_row.view<std::int32_t>().data;
    const std::uint64_t* weights = weight_row.view<std::uint64_t>().data;
    vote_row(rows, y, width, layout.bins, slots, weight_row.view<std::int32_t>().data);
    for_each_pixel(cells.width, side,
                   [=](int cell, int x) { sums.data[cell * sums.channels + slots[x]] += weights[x]; });
    if (y % side == side - 1) store_votes(sums, votes, first_cell);
  }
}

HWY_INLINE hn::Vec<Ints> feature_pair(hn::Vec<Floats> even, hn::Vec<Floats> odd) {
  const auto half = hn::Set(Floats(), 0.5F);
  return hn::Or(hn::ConvertTo(Ints(), hn::Add(even, half)),
                hn::ShiftLeft<16>(hn::ConvertTo(Ints(), hn::Add(odd, half))));
}

// The vector form of normalise_block.
void normalise_blocks(const WindowLayout& layout, int pitch, int blocks, View<const float> votes,
                      View<std::int32_t> pairs) {
  const Floats floats;
  const int count = layout.hog_planes();
  std::array<const float*, std::size_t{4} * WindowLayout::max_bins> planes{};
  for (int i = 0; i < count; ++i)
    planes[i] = votes.row(i % layout.bins) + i / layout.bins / 2 * pitch + i / layout.bins % 2;
  for (int x = 0; x < blocks; x += lanes(floats)) {
    const auto value = [&](int i) HWY_ATTR { return hn::LoadU(floats, planes[i] + x); };
    auto sum = hn::Set(floats, first_floor(layout.cell));
    for (int i = 0; i < count; ++i) sum = hn::Add(sum, hn::Mul(value(i), value(i)));
    const auto scale = hn::Div(hn::Set(floats, 1), hn::Sqrt(sum));
    const auto capped = [&](int i) HWY_ATTR {
      return hn::Min(hn::Mul(value(i), scale), hn::Set(floats, block_cap));
    };
    sum = hn::Set(floats, second_floor);
    for (int i = 0; i < count; ++i) sum = hn::Add(sum, hn::Mul(capped(i), capped(i)));
    const auto again = hn::Div(hn::Set(floats, feature_unit), hn::Sqrt(sum));
    for (int i = 0; i < count; i += 2)
      hn::Store(feature_pair(hn::Mul(capped(i), again), hn::Mul(capped(i + 1), again)), Ints(),
                pairs.row(i / 2) + x);
  }
}

// The vector form of code_feature.
void root_blocks(const WindowLayout& layout, int pitch, int blocks, View<const std::int16_t> counts,
                 View<std::int32_t> pairs) {
  const hn::Rebind<std::int16_t, Ints> narrow;
  const auto scale = hn::Set(Floats(), code_scale(layout.cell));
  const auto root = [&](const std::int16_t* cell) HWY_ATTR {
    const auto count = hn::Add(hn::Add(hn::LoadU(narrow, cell), hn::LoadU(narrow, cell + 1)),
                               hn::Add(hn::LoadU(narrow, cell + pitch), hn::LoadU(narrow, cell + pitch + 1)));
    return hn::Mul(hn::Sqrt(hn::ConvertTo(Floats(), hn::PromoteTo(Ints(), count))), scale);
  };
  for (int code = 0; code < layout.lbp_bins(); code += 2) {
    std::int32_t* plane = pairs.row((layout.hog_planes() + code) / 2);
    for (int x = 0; x < blocks; x += lanes(Ints()))
      hn::Store(feature_pair(root(counts.row(code) + x), root(counts.row(code + 1) + x)), Ints(), plane + x);
  }
}

// A row for each two planes, whose features lie side by side in 16 bits each.
Buffer feature_pairs(const WindowLayout& layout, Pixels octave, const Sampling& at, Size cells,
                     BufferPool& scratch) {
  const int count = cells.width * cells.height;
  const Buffer votes = scratch.take({count + 16, std::max(layout.hog_bins(), 1), 1, ValueType::f32});
  const Buffer counts = scratch.take({count + 16, std::max(layout.lbp_bins(), 1), 1, ValueType::u16});
  for (int bin = 0; bin < layout.hog_bins(); ++bin)
    std::fill_n(votes.view<float>().row(bin) + count, 16, 0.0F);
  std::fill_n(counts.row(0), counts.pitch() * layout.lbp_bins(), std::byte{});
  fill_cells(layout, LevelRows(octave, at, cells.width * layout.cell, scratch), cells, votes.view<float>(),
             counts.view<std::int16_t>(), scratch);
  Buffer pairs = scratch.take({count + slack, layout.planes() / 2, 1, ValueType::u32});
  const int blocks = count - cells.width - 1;
  if (layout.hog_bins() > 0)
    normalise_blocks(layout, cells.width, blocks, votes.view<const float>(), pairs.view<std::int32_t>());
  root_blocks(layout, cells.width, blocks, counts.view<const std::int16_t>(), pairs.view<std::int32_t>());
  return pairs;
}

// Scores a window at every cell. Those that would wrap around the end of a row are not kept.
void score_level(const Detector& detector, std::span<const std::pair<Tap, std::int32_t>> weights,
                 const Level& level, View<const std::int32_t> pairs, View<float> scores,
                 BufferPool& scratch) {
  const Ints ints;
  const int pitch = level.cells.width;
  const int windows = (level.windows.height - 1) * pitch + level.windows.width;
  std::vector<std::pair<const std::int32_t*, std::int32_t>> taps;
  taps.reserve(weights.size());
  for (const auto& [tap, pair] : weights)
    taps.emplace_back(&pairs(tap.row * pitch + tap.column, tap.plane / 2), pair);
  const Buffer sum_row = scratch.take({windows + slack, 1, 1, ValueType::u32});
  std::int32_t* totals = sum_row.view<std::int32_t>().data;
  for (int x = 0; x < windows; x += vectors_at_once * lanes(ints)) {
    std::array<hn::Vec<Ints>, vectors_at_once> sums;
    sums.fill(hn::Zero(ints));
    for (const auto& [features, pair] : taps) {
      const auto weight = repeat_pair(pair);
#pragma GCC unroll 8
      for (int i = 0; i < vectors_at_once; ++i)
        sums[i] = hn::Add(
            sums[i],
            pair_products(hn::BitCast(Shorts(), hn::LoadU(ints, features + x + i * lanes(ints))), weight));
    }
    for (int i = 0; i < vectors_at_once; ++i) hn::Store(sums[i], ints, totals + x + i * lanes(ints));
  }
  for (int y = 0; y < level.windows.height; ++y) {
    for (int x = 0; x < level.windows.width; ++x)
      scores(x, level.first_row + y) = window_score(totals[y * pitch + x], detector.unit, detector.bias);
  }
}

}  // namespace
}  // namespace ks::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ks::cpu {

HWY_EXPORT(halve_row);
HWY_EXPORT(feature_pairs);
HWY_EXPORT(score_level);

std::vector<Buffer> halved_octaves(const Buffer& picture, int count, int threads, BufferPool& scratch) {
  std::vector<Buffer> octaves{picture};
  if (const Pixels rgb = picture.pixels(); rgb.channels == 3) {
    const MutablePixels grey = (octaves[0] = scratch.take({rgb.width, rgb.height})).mutable_pixels();
    for_each_row(rgb.height, threads, [&](int y) { grey_row(rgb.row(y), grey.row(y), rgb.width); });
  }
  while (std::ssize(octaves) < count) {
    const Pixels larger = octaves.back().pixels();
    const MutablePixels half =
        octaves.emplace_back(scratch.take(halved_shape(octaves.back().shape()))).mutable_pixels();
    for (int y = 0; y < half.height; ++y) HWY_DYNAMIC_DISPATCH(halve_row)(larger, y, half.row(y));
  }
  return octaves;
}

std::vector<std::uint8_t> window_features(const WindowLayout& layout, std::span<const Tap> taps,
                                          Pixels octave, const Sampling& window, BufferPool& scratch) {
  const Buffer planes = HWY_DYNAMIC_DISPATCH(feature_pairs)(layout, octave, window, layout.cells, scratch);
  const auto pairs = planes.view<const std::uint32_t>();
  std::vector<std::uint8_t> features;
  features.reserve(taps.size());
  for (const Tap& tap : taps)
    features.push_back(static_cast<std::uint8_t>(
        pairs(tap.row * layout.cells.width + tap.column, tap.plane / 2) >> tap.plane % 2 * 16));
  return features;
}

void score_pyramid(const Detector& detector, const Pyramid& pyramid, std::span<const Buffer> octaves,
                   View<float> scores, int threads, BufferPool& scratch, const std::stop_token& stop) {
  const std::vector<Tap> taps = taps_of(detector.layout);
  std::vector<std::pair<Tap, std::int32_t>> weights;
  for (std::size_t i = 0; i < taps.size(); i += 2)
    weights.emplace_back(taps[i], (detector.weights[i] & 0xFFFF) + detector.weights[i + 1] * 0x10000);
  // Taps that read the same lines of the cache follow each other.
  std::ranges::sort(weights, {}, [](const auto& each) {
    return (each.first.plane << 16) + (each.first.row << 8) + each.first.column;
  });
  for (int y = 0; y < scores.height; ++y) std::fill_n(scores.row(y), scores.width, no_score);
  for_each_item(pyramid.levels.size(), threads, [&](std::size_t index) {
    if (stop.stop_requested()) return;
    const Level& level = pyramid.levels[index];
    const Buffer pairs = HWY_DYNAMIC_DISPATCH(feature_pairs)(
        detector.layout, octaves[level.sampling.octave].pixels(), level.sampling, level.cells, scratch);
    HWY_DYNAMIC_DISPATCH(score_level)(detector, weights, level, pairs.view<const std::int32_t>(), scores,
                                      scratch);
  });
}

void detect_simd(const Run& run) {
  const auto& detect = run.parameters.as<DetectParameters>();
  if (detect.detector() == nullptr) return detect_textbook(run);
  const Pyramid pyramid = detect.pyramid(run.input.shape().size());
  const auto scores = run.outputs[Detections::scores_output].view<float>();
  score_pyramid(*detect.detector(), pyramid,
                halved_octaves(run.input, pyramid.octaves(), run.threads, run.scratch), scores, run.threads,
                run.scratch, run.stop);
  store_detections(suppressed(peaks_in(pyramid, scores.read_only(), static_cast<float>(detect.threshold))),
                   run.outputs);
}

}  // namespace ks::cpu
#endif
