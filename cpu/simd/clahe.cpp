// Between four tiles' centres, all pixels blend the same four tables. Those are packed into one table of
// words, so that a single gather fetches all that a vector of pixels needs.
#include "core/operations/clahe.h"

#include <mutex>

#include "cpu/bands.h"
#include "cpu/kernels.h"
#include "cpu/simd/level_counter.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/simd/clahe.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ks::cpu::HWY_NAMESPACE {
namespace {

// For each column, `starts` says where its table begins in `packed`, and `shares` how far across it lies.
void blend_row(const std::int32_t* packed, const std::int32_t* starts, const float* shares, float down,
               const std::uint8_t* grey, std::uint8_t* HWY_RESTRICT output, int width) {
  const Ints ints;
  const Floats floats;
  const hn::Rebind<std::uint8_t, Ints> narrow;
  const auto low_byte = [&](hn::Vec<Ints> words)
                            HWY_ATTR { return hn::ConvertTo(floats, hn::And(words, hn::Set(ints, 255))); };
  for (int x = 0; x < width; x += lanes(ints)) {
    const auto corners =
        hn::GatherIndex(ints, packed, hn::Add(hn::Load(ints, starts + x), load_widened(ints, grey + x)));
    const auto right = hn::Load(floats, shares + x);
    const auto left = hn::Sub(hn::Set(floats, 1), right);
    const auto along = [&](hn::Vec<Ints> pair) HWY_ATTR {
      return hn::Add(hn::Mul(low_byte(pair), left), hn::Mul(low_byte(hn::ShiftRight<8>(pair)), right));
    };
    const auto blended = hn::Add(hn::Mul(along(corners), hn::Set(floats, 1 - down)),
                                 hn::Mul(along(hn::ShiftRight<16>(corners)), hn::Set(floats, down)));
    hn::StoreU(hn::DemoteTo(narrow, hn::NearestInt(blended)), narrow, output + x);
  }
}

void recolour_row(const std::uint8_t* input, const std::uint8_t* before, const std::uint8_t* after,
                  std::uint8_t* HWY_RESTRICT output, int width) {
  const Bytes bytes;
  for (std::ptrdiff_t x = 0; x < width; x += lanes(bytes))
    store_with_gain(input + 3 * x, hn::Load(bytes, before + x), hn::Load(bytes, after + x), output + 3 * x);
}

}  // namespace
}  // namespace ks::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ks::cpu {

HWY_EXPORT(blend_row);
HWY_EXPORT(recolour_row);

namespace {

// Row t of `counts` gets the levels of the picture's own pixels in tile t. A colour picture fills `grey`
// first.
void count_tiles(const Run& run, const ClaheGrid& grid, MutablePixels grey, View<std::uint32_t> counts) {
  const Pixels input = run.input.pixels();
  std::fill_n(counts.data, counts.pitch * counts.height, 0);
  std::mutex merging;
  for_each_band({"count the tiles' levels", input.height}, run.threads, [&](int begin, int end) {
    for (int row = begin / grid.tile.height; row * grid.tile.height < end; ++row) {
      const int top = std::max(begin, row * grid.tile.height);
      const int bottom = std::min(end, (row + 1) * grid.tile.height);
      for (int y = top; y < bottom && input.channels == 3; ++y)
        grey_row(input.row(y), grey.row(y), input.width);
      for (int left = 0; left < input.width; left += grid.tile.width) {
        LevelCounter counter;
        for (int y = top; y < bottom; ++y)
          counter.count(&grey(left, y), std::min(grid.tile.width, input.width - left));
        const std::scoped_lock lock(merging);
        counter.add_to(counts.row(row * grid.tiles + left / grid.tile.width));
      }
    }
  });
}

void make_tables(const Run& run, const ClaheGrid& grid, Pixels grey, View<std::uint32_t> counts,
                 MutablePixels tables) {
  for_each_row({"make the tiles' tables", grid.tiles, grid.tile.height}, run, [&](int row) {
    for (int column = 0; column < grid.tiles; ++column) {
      const int tile = row * grid.tiles + column;
      for_each_mirrored(grid, grey, column, row, 0, 1, [&](int level) { ++counts(level, tile); });
      fill_tile_table(grid, counts.row(tile), tables.row(tile));
    }
  });
}

// The tables of all the gaps in one row of gaps, with a byte for each corner.
void pack_tables(const ClaheGrid& grid, Pixels tables, int gap_down, std::uint32_t* packed) {
  for (int gap = 0; gap <= grid.tiles; ++gap, packed += grey_levels) {
    std::fill_n(packed, grey_levels, 0);
    for (int corner = 0; corner < 4; ++corner) {
      const std::uint8_t* table = tables.row(grid.tile_at(gap, gap_down, corner));
      for (int level = 0; level < grey_levels; ++level)
        packed[level] |= std::uint32_t{table[level]} << (8 * corner);
    }
  }
}

void blend_picture(const Run& run, const ClaheGrid& grid, Pixels grey, Pixels tables) {
  const Pixels input = run.input.pixels();
  const MutablePixels output = run.outputs[0].mutable_pixels();
  const Buffer columns = run.scratch.take({input.width, 2, 1, ValueType::u32});
  std::int32_t* starts = columns.view<std::int32_t>().row(0);
  float* shares = columns.view<float>().row(1);
  // The padding is gathered too, and so needs a table.
  for (int x = 0; x < round_up(input.width, 64); ++x) {
    const TileGap across = grid.across(std::min(x, input.width - 1));
    starts[x] = across.gap * grey_levels;
    shares[x] = across.share;
  }

  std::mutex merging;
  for_each_band({"blend the tables", input.height}, run.threads, [&](int begin, int end) {
    const Buffer packed = run.scratch.take({(grid.tiles + 1) * grey_levels, 1, 1, ValueType::u32});
    const Buffer blended_grey = run.scratch.take({input.width, 1});
    LevelCounter counter;
    for (int y = begin; y < end; ++y) {
      const TileGap down = grid.down(y);
      if (y == begin || down.gap != grid.down(y - 1).gap)
        pack_tables(grid, tables, down.gap, packed.view<std::uint32_t>().data);
      std::uint8_t* after = input.channels == 3 ? blended_grey.mutable_pixels().data : output.row(y);
      HWY_DYNAMIC_DISPATCH(blend_row)(packed.view<std::int32_t>().data, starts, shares, down.share,
                                      grey.row(y), after, input.width);
      counter.count(after, input.width);
      if (input.channels == 3)
        HWY_DYNAMIC_DISPATCH(recolour_row)(input.row(y), grey.row(y), after, output.row(y), input.width);
    }
    const std::scoped_lock lock(merging);
    counter.add_to(&run.outputs[1].view<std::uint32_t>()(0, 0, clahe_after), 2);
  });
}

}  // namespace

void clahe_simd(const Run& run) {
  const Shape& shape = run.input.shape();
  const ClaheGrid grid = clahe_grid(run.parameters.as<EqualizeParameters>(), shape.size());
  const Buffer grey = shape.channels == 3 ? run.scratch.take({shape.width, shape.height}) : run.input;
  const Buffer tile_counts = run.scratch.take({grey_levels, grid.tiles * grid.tiles, 1, ValueType::u32});
  const Buffer tables = run.scratch.take({grey_levels, grid.tiles * grid.tiles});
  const auto counts = tile_counts.view<std::uint32_t>();
  const auto histograms = run.outputs[1].view<std::uint32_t>();

  count_tiles(run, grid, grey.mutable_pixels(), counts);
  std::fill_n(histograms.data, histograms.row_values(), 0);
  for (int tile = 0; tile < counts.height; ++tile) {
    for (int level = 0; level < grey_levels; ++level)
      histograms(level, 0, clahe_before) += counts(level, tile);
  }
  make_tables(run, grid, grey.pixels(), counts, tables.mutable_pixels());
  blend_picture(run, grid, grey.pixels(), tables.pixels());
}

}  // namespace ks::cpu
#endif
