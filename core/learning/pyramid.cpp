#include "core/learning/pyramid.h"

#include <fmt/core.h>

#include <cmath>

#include "core/base/error.h"
#include "core/image/pixel_formulas.h"

namespace ks {
namespace {

constexpr double most_level_pixels = 1 << 27;
constexpr double most_level_side = 1 << 17;  // which keeps the scores' rows within one CUDA grid

// Room around the picture, so that an object may touch its edge or reach a little past it.
int padding(int window, int object, int cell) {
  return round_up((window - object) / 2 + object / 10, cell);
}

Level level_for(const Pyramid& pyramid, double scale) {
  const WindowLayout& layout = pyramid.layout;
  const Size pad{padding(layout.pixels().width, pyramid.object.width, layout.cell),
                 padding(layout.pixels().height, pyramid.object.height, layout.cell)};
  const auto cells_along = [&](int picture, int room, int least) {
    return std::max(static_cast<int>(std::lround((picture / scale + 2 * room) / layout.cell)), least);
  };
  const Size cells{cells_along(pyramid.picture.width, pad.width, layout.cells.width),
                   cells_along(pyramid.picture.height, pad.height, layout.cells.height)};
  return {sampling_around(0, 0, scale, scale, {2 * pad.width, 2 * pad.height}),
          cells,
          {cells.width - layout.cells.width + 1, cells.height - layout.cells.height + 1}};
}

Buffer grey_copy(Pixels picture) {
  Buffer grey({picture.width, picture.height});
  const MutablePixels output = grey.mutable_pixels();
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) output(x, y) = grey_at(picture, x, y);
  }
  return grey;
}

}  // namespace

Sampling sampling_around(double x, double y, double scale_x, double scale_y, Size window) {
  const int octave = std::max(static_cast<int>(std::floor(std::log2(scale_y) + 1e-9)), 0);
  const auto fixed = [&](double pixels) {
    return static_cast<int>(std::lround(std::ldexp(pixels, sampling_bits - octave)));
  };
  constexpr int half = 1 << (sampling_bits - 1);
  return {octave, fixed(x - (window.width - 1) * scale_x / 2) - half,
          fixed(y - (window.height - 1) * scale_y / 2) - half, fixed(scale_x), fixed(scale_y)};
}

int Pyramid::index_at(int row) const {
  return static_cast<int>(std::ranges::upper_bound(levels, row, {}, &Level::first_row) - levels.begin()) - 1;
}

Sampling Pyramid::window_at(int column, int row) const {
  const Level& level = level_at(row);
  return level.sampling.moved(column * layout.cell, (row - level.first_row) * layout.cell);
}

Box Pyramid::box_at(int column, int row) const {
  return object_box(window_at(column, row), layout.pixels(), object, picture);
}

Pyramid plan_pyramid(const Detector& detector, Size picture, int smallest, int largest) {
  Pyramid pyramid{picture, detector.layout, detector.object};
  const double object = detector.object.height;
  const int least = smallest > 0 ? smallest : std::min(detector.smallest, largest > 0 ? largest : max_side);
  const auto steps_to = [&](double height) {
    return static_cast<int>(std::lround(std::log(height / object) / std::log(pyramid_step)));
  };
  const int first = steps_to(least);
  const double enlarged = std::pow(pyramid_step, -first);
  if (enlarged * picture.width * enlarged * picture.height > most_level_pixels ||
      enlarged * std::max(picture.width, picture.height) > most_level_side)
    throw Error(
        fmt::format("objects of {} px in a picture of {}x{} px are too many to search; raise Smallest "
                    "(--smallest), or crop the picture",
                    least, picture.width, picture.height));
  const double fitting = std::min<double>(picture.height, picture.width * object / detector.object.width);
  const int last = std::min(steps_to(fitting) + 1, steps_to(largest > 0 ? largest : 2 * max_side));
  int rows = 0;
  for (int step = first; step <= last; ++step) {
    Level level = level_for(pyramid, std::pow(pyramid_step, step));
    level.first_row = rows;
    level.first_cell = pyramid.cells;
    rows += level.windows.height + 1;
    pyramid.cells += level.cells.width * level.cells.height;
    pyramid.scores = {std::max(pyramid.scores.width, level.windows.width), rows};
    pyramid.levels.push_back(level);
  }
  return pyramid;
}

std::vector<Buffer> octaves_of(const Buffer& picture, int count) {
  std::vector<Buffer> octaves{picture.shape().channels == 1 ? picture : grey_copy(picture.pixels())};
  while (std::ssize(octaves) < count) {
    const Pixels larger = octaves.back().pixels();
    const MutablePixels half = octaves.emplace_back(halved_shape(octaves.back().shape())).mutable_pixels();
    for (int y = 0; y < half.height; ++y) {
      for (int x = 0; x < half.width; ++x) half(x, y) = halved_at(larger, x, y);
    }
  }
  return octaves;
}

}  // namespace ks
