#include <numeric>

#include "core/base/error.h"
#include "core/inspect/explainers.h"
#include "core/operations/clahe.h"

namespace ks {
namespace {

// The global mode counts as one tile.
ClaheGrid grid_of(const Parameters& parameters, Pixels input) {
  EqualizeParameters equalize = parameters.as<EqualizeParameters>();
  if (is_global(parameters)) equalize.tiles = 1;
  return clahe_grid(equalize, {input.width, input.height});
}

LevelChange change_at(Pixels input, const Probe& probe, int after) {
  LevelChange change{grey_at(input, probe.x, probe.y), after};
  for (int c = 0; c < input.channels; ++c) {
    change.channels_before.push_back(input(probe.x, probe.y, c));
    change.channels_after.push_back(with_gain(change.channels_before.back(), after - change.before));
  }
  return change;
}

LevelLookup look_up(Pixels input, const LevelCounts& counts, const Probe& probe) {
  LevelLookup lookup{.probe = probe, .counts = counts};
  std::partial_sum(counts.begin(), counts.end(), lookup.cumulative.begin());
  fill_equalizing_table(counts.data(), lookup.all(), lookup.table.data());
  lookup.darkest = *std::ranges::find_if(counts, [](std::uint32_t count) { return count > 0; });
  const int level = grey_at(input, probe.x, probe.y);
  lookup.unrounded = lookup.darkest == lookup.all() ? level
                                                    : 255.0 * (lookup.cumulative.at(level) - lookup.darkest) /
                                                          (lookup.all() - lookup.darkest);
  lookup.change = change_at(input, probe, static_cast<int>(lookup.table.at(level)));
  return lookup;
}

TileBlend::Corner corner_of(const ClaheGrid& grid, const Survey& survey, int tile, double weight) {
  TileBlend::Corner corner{.column = tile % grid.tiles,
                           .row = tile / grid.tiles,
                           .weight = weight,
                           .counts = survey.histograms.at(tile)};
  corner.excess = excess_of(grid, corner.counts.data());
  std::uint32_t up_to_level = 0;
  for (int level = 0; level < grey_levels; ++level) {
    corner.clipped.at(level) = clipped_count(grid, level, corner.counts.at(level), corner.excess);
    up_to_level += corner.clipped.at(level);
    corner.cumulative.at(level) = up_to_level;
    corner.table.at(level) = tile_level(grid, up_to_level);
  }
  return corner;
}

TileBlend blend(const ClaheGrid& grid, Pixels input, const Survey& survey, const Probe& probe) {
  const TileGap across = grid.across(probe.x);
  const TileGap down = grid.down(probe.y);
  TileBlend tiles{
      .probe = probe, .tile = grid.tile, .limit = grid.limit, .across = across.share, .down = down.share};
  for (int corner = 0; corner < 4; ++corner) {
    const float weight =
        blend_tables(across.share, down.share, [&](int other) { return other == corner ? 1.0F : 0.0F; });
    tiles.corners.at(corner) = corner_of(grid, survey, grid.tile_at(across.gap, down.gap, corner), weight);
  }
  const int level = grey_at(input, probe.x, probe.y);
  const float blended = blend_tables(across.share, down.share, [&](int corner) {
    return static_cast<float>(tiles.corners.at(corner).table.at(level));
  });
  tiles.unrounded = blended;
  tiles.change = change_at(input, probe, static_cast<int>(rintf(blended)));
  return tiles;
}

}  // namespace

Survey survey_levels(const Parameters& parameters, const Buffer& picture) {
  const Pixels input = picture.pixels();
  const ClaheGrid grid = grid_of(parameters, input);
  Survey survey;
  for (int row = 0; row < grid.tiles; ++row) {
    for (int column = 0; column < grid.tiles; ++column)
      count_tile(grid, input, column, row, survey.histograms.emplace_back().data());
  }
  return survey;
}

Explanation explain_equalize(const Parameters& parameters, Pixels input, const Survey& survey,
                             const Probe& probe) {
  const ClaheGrid grid = grid_of(parameters, input);
  if (std::ssize(survey.histograms) != grid.tiles * grid.tiles)
    throw Error("the picture was surveyed with other parameters; survey it again");
  if (is_global(parameters)) return look_up(input, survey.histograms.front(), probe);
  return blend(grid, input, survey, probe);
}

}  // namespace ks
