#pragma once

#include "core/op/variant.h"
#include "core/operations/equalize.h"

// Contrast-limited adaptive equalization: a table for each tile, and for each pixel a blend of the nearest
// four.
namespace ks {

// The kernel of a variant that has both modes.
template <Kernel global, Kernel clahe>
void by_mode(const Run& run) {
  (is_global(run.parameters) ? global : clahe)(run);
}

// The channels of output 1.
inline constexpr int clahe_before = RemappedPixels::before_channel;
inline constexpr int clahe_after = RemappedPixels::after_channel;

// Where a pixel lies along one axis: in gap g, between the centres of tiles g - 1 and g.
struct TileGap {
  int gap;
  float share;  // of the way from tile g - 1 to tile g
};

struct ClaheGrid {
  int tiles;            // along each side
  Size tile;            // px
  std::uint32_t limit;  // the most that one level may count
  float table_scale;
  float tiles_per_column;
  float tiles_per_row;

  KS_HOST_DEVICE TileGap across(int x) const {
    return gap_at(static_cast<float>(x) * tiles_per_column - 0.5F);
  }
  KS_HOST_DEVICE TileGap down(int y) const { return gap_at(static_cast<float>(y) * tiles_per_row - 0.5F); }
  // The tile on side 0 or 1 of a gap. The outermost gaps have the same tile on both.
  KS_HOST_DEVICE int beside(int gap, int side) const {
    return std::min(std::max(gap - 1 + side, 0), tiles - 1);
  }
  // Corners 0 to 3 are the top left, top right, bottom left and bottom right. Tiles count in reading order.
  KS_HOST_DEVICE int tile_at(int gap_across, int gap_down, int corner) const {
    return beside(gap_down, corner / 2) * tiles + beside(gap_across, corner % 2);
  }

  KS_HOST_DEVICE static TileGap gap_at(float position) {
    const float below = floorf(position);
    return {static_cast<int>(below) + 1, position - below};
  }
};

inline ClaheGrid clahe_grid(const EqualizeParameters& clahe, Size picture) {
  const Size tile = RemappedPixels{clahe.tiles}.tile_size(picture);
  const double area = static_cast<double>(tile.width) * tile.height;
  const double limit = clahe.clip > 0 ? std::clamp(clahe.clip * area / grey_levels, 1.0, area) : area;
  return {clahe.tiles,
          tile,
          static_cast<std::uint32_t>(limit),
          255.0F / static_cast<float>(area),
          1.0F / static_cast<float>(tile.width),
          1.0F / static_cast<float>(tile.height)};
}

// The grey level at (x, y). The picture is mirrored for tiles that reach past it.
KS_HOST_DEVICE inline std::uint8_t mirrored_grey(Pixels image, int x, int y) {
  return grey_at(image, mirror(x, image.width), mirror(y, image.height));
}

inline void count_tile(const ClaheGrid& grid, Pixels image, int column, int row, std::uint32_t* counts) {
  for (int y = row * grid.tile.height; y < (row + 1) * grid.tile.height; ++y) {
    for (int x = column * grid.tile.width; x < (column + 1) * grid.tile.width; ++x)
      ++counts[mirrored_grey(image, x, y)];
  }
}

// A level's count, cut to the limit, with its share of the `excess` that was cut from all levels.
KS_HOST_DEVICE inline std::uint32_t clipped_count(const ClaheGrid& grid, int level, std::uint32_t count,
                                                  std::uint32_t excess) {
  const int left_over = static_cast<int>(excess % grey_levels);
  const int step = left_over > 0 ? grey_levels / left_over : 1;
  const bool gets_one_more = level % step == 0 && level / step < left_over;
  return std::min(count, grid.limit) + excess / grey_levels + (gets_one_more ? 1 : 0);
}

KS_HOST_DEVICE inline std::uint8_t tile_level(const ClaheGrid& grid, std::uint32_t up_to_level) {
  return static_cast<std::uint8_t>(rintf(static_cast<float>(up_to_level) * grid.table_scale));
}

inline std::uint32_t excess_of(const ClaheGrid& grid, const std::uint32_t* counts) {
  std::uint32_t excess = 0;
  for (int level = 0; level < grey_levels; ++level)
    excess += counts[level] - std::min(counts[level], grid.limit);
  return excess;
}

inline void fill_tile_table(const ClaheGrid& grid, const std::uint32_t* counts, std::uint8_t* table) {
  const std::uint32_t excess = excess_of(grid, counts);
  std::uint32_t up_to_level = 0;
  for (int level = 0; level < grey_levels; ++level) {
    up_to_level += clipped_count(grid, level, counts[level], excess);
    table[level] = tile_level(grid, up_to_level);
  }
}

// Blends the four nearest tables. `read(corner)` is what that corner's table makes of the pixel. The order of
// the arithmetic is OpenCV's.
template <class Read>
KS_HOST_DEVICE float blend_tables(float across, float down, const Read& read) {
  return (read(0) * (1 - across) + read(1) * across) * (1 - down) +
         (read(2) * (1 - across) + read(3) * across) * down;
}

// The new grey level of the pixel at (x, y). Row t of `tables` is the table of tile t.
inline int clahe_level(const ClaheGrid& grid, Pixels tables, int x, int y, int level) {
  const TileGap across = grid.across(x);
  const TileGap down = grid.down(y);
  return static_cast<int>(rintf(blend_tables(across.share, down.share, [&](int corner) {
    return static_cast<float>(tables(level, grid.tile_at(across.gap, down.gap, corner)));
  })));
}

// For the tuned variants, which count the picture's own pixels first. Calls `use(level)` for the pixels of a
// tile that lie past the picture; several threads share them by starting at `first` and going by `stride`.
template <class Use>
KS_HOST_DEVICE void for_each_mirrored(const ClaheGrid& grid, Pixels image, int column, int row, int first,
                                      int stride, const Use& use) {
  const int left = column * grid.tile.width;
  const int top = row * grid.tile.height;
  const int inner_width = std::min(std::max(image.width - left, 0), grid.tile.width);
  const int inner_height = std::min(std::max(image.height - top, 0), grid.tile.height);
  for (int x = inner_width; x < grid.tile.width; ++x) {
    for (int y = first; y < grid.tile.height; y += stride) use(mirrored_grey(image, left + x, top + y));
  }
  for (int y = inner_height; y < grid.tile.height; ++y) {
    for (int x = first; x < inner_width; x += stride) use(mirrored_grey(image, left + x, top + y));
  }
}

}  // namespace ks
