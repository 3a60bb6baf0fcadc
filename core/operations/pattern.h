#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/op/parameters.h"

namespace ks {

enum class PatternShape : std::uint8_t { edge, ramp, checkerboard, zone_plate, impulse };

struct PatternParameters {
  PatternShape shape = PatternShape::edge;
  double angle = 0;  // degrees
  int square = 32;
  double contrast = 100;  // %
  Size canvas;
};

Operation pattern_operation();

// The parameters in whole numbers, so that every processor gives the same bytes.
struct TestPattern {
  static constexpr std::int64_t one = 1 << 24;  // the unit of directions, distances and brightness
  static constexpr int wave_steps = 1024;

  PatternShape shape;
  Size size;
  std::int64_t cosine;
  std::int64_t sine;
  int square;
  int dark;
  int bright;
  std::array<std::uint8_t, wave_steps> wave{};  // the zone plate's levels, over one turn of a cosine

  // The grey level for a `brightness` that runs from 0 to `one`.
  KS_HOST_DEVICE std::uint8_t level(std::int64_t brightness) const {
    return static_cast<std::uint8_t>(dark + ((bright - dark) * brightness + one / 2) / one);
  }
};

TestPattern test_pattern(const PatternParameters& parameters, Size size);

KS_HOST_DEVICE inline std::int64_t divide_down(std::int64_t value, std::int64_t divisor) {
  return (value < 0 ? value - divisor + 1 : value) / divisor;
}

KS_HOST_DEVICE inline std::uint8_t ramp_at(const TestPattern& pattern, int x, int y) {
  const std::int64_t across = (pattern.size.width - 1) * pattern.cosine;
  const std::int64_t down = (pattern.size.height - 1) * pattern.sine;
  const std::int64_t first = std::min<std::int64_t>(across, 0) + std::min<std::int64_t>(down, 0);
  const std::int64_t length = std::max<std::int64_t>(across + down - 2 * first, 1);
  const std::int64_t way = x * pattern.cosine + y * pattern.sine - first;
  return static_cast<std::uint8_t>(pattern.dark +
                                   ((pattern.bright - pattern.dark) * way + length / 2) / length);
}

KS_HOST_DEVICE inline std::uint8_t pattern_at(const TestPattern& pattern, int x, int y) {
  constexpr std::int64_t one = TestPattern::one;
  const std::int64_t dx = x - pattern.size.width / 2;
  const std::int64_t dy = y - pattern.size.height / 2;
  if (pattern.shape == PatternShape::ramp) return ramp_at(pattern, x, y);
  if (pattern.shape == PatternShape::impulse) return pattern.level(dx == 0 && dy == 0 ? one : 0);
  if (pattern.shape == PatternShape::zone_plate) {
    // The rings get finer outwards, and are 2 px apart at the ends of the longer side.
    const std::int64_t side = std::max(pattern.size.width, pattern.size.height);
    return pattern
        .wave[((dx * dx + dy * dy) * TestPattern::wave_steps + side) / (2 * side) % TestPattern::wave_steps];
  }
  // Distances count from the top left corner of the middle pixel, so that an upright edge falls between two
  // pixels.
  const std::int64_t along = ((2 * dx + 1) * pattern.cosine + (2 * dy + 1) * pattern.sine) / 2;
  if (pattern.shape == PatternShape::edge)
    return pattern.level(std::min(std::max<std::int64_t>(along + one / 2, 0), one));
  const std::int64_t sideways = ((2 * dy + 1) * pattern.cosine - (2 * dx + 1) * pattern.sine) / 2;
  const std::int64_t squares =
      divide_down(along, pattern.square * one) + divide_down(sideways, pattern.square * one);
  return pattern.level(squares % 2 == 0 ? one : 0);
}

}  // namespace ks
