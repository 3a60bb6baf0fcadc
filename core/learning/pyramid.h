#pragma once

#include <vector>

#include "core/image/buffer.h"
#include "core/learning/boxes.h"
#include "core/learning/model.h"

// The scales at which a detector looks at a picture. Octave k is the picture halved k times, and each level
// is sampled from the octave just above it, so that fine detail does not alias.
namespace ks {

inline constexpr double pyramid_step = 1.1;
inline constexpr int least_searched_height = 4;
inline constexpr int sampling_bits = 14;

// Where a level's pixels lie in an octave, in 2^-14 px.
struct Sampling {
  int octave = 0;
  int left = 0;  // of pixel (0, 0)
  int top = 0;
  int step_x = 0;  // negative for a mirror image
  int step_y = 0;

  KS_HOST_DEVICE Sampling moved(int x, int y) const {
    return {octave, left + x * step_x, top + y * step_y, step_x, step_y};
  }
  bool operator==(const Sampling&) const = default;
};

// The sampling that puts a window's middle on that place of the picture. A scale is the picture's px for each
// of the window's.
Sampling sampling_around(double x, double y, double scale_x, double scale_y, Size window);

struct Level {
  Sampling sampling;
  Size cells;
  Size windows;        // a window starts at each cell that leaves it room
  int first_row = 0;   // in the scores
  int first_cell = 0;  // among the cells of all levels

  double scale() const {
    return static_cast<double>(sampling.step_y) * (1 << sampling.octave) / (1 << sampling_bits);
  }
  bool operator==(const Level&) const = default;
};

// The score where there is no window.
inline constexpr float no_score = -1e30F;

// The levels' scores lie one below the other in one buffer, with a row of no_score between them.
struct Pyramid {
  Size picture;
  WindowLayout layout;
  Size object;
  std::vector<Level> levels{};  // the finest first
  Size scores{1, 1};
  int cells = 0;

  int octaves() const { return levels.empty() ? 1 : levels.back().sampling.octave + 1; }
  // The level that a row of the scores belongs to.
  int index_at(int row) const;
  const Level& level_at(int row) const { return levels[index_at(row)]; }
  Box box_at(int column, int row) const;
  Sampling window_at(int column, int row) const;
  bool operator==(const Pyramid&) const = default;
};

// Plans a search for objects from `smallest` to `largest` px high. 0 stands for the detector's own least, and
// for no limit. Throws Error if the picture would be enlarged past the limit.
Pyramid plan_pyramid(const Detector& detector, Size picture, int smallest = 0, int largest = 0);

// The object in a window of a level, cut to the picture.
KS_HOST_DEVICE inline Box object_box(const Sampling& at, Size window, Size object, Size picture) {
  constexpr std::int64_t one = 1 << sampling_bits;
  const auto edge = [&](int origin, int step, int half_pixels) {
    return static_cast<int>(
        ((2 * std::int64_t{origin} + one + std::int64_t{half_pixels - 1} * step) * (1 << at.octave) + one) >>
        (sampling_bits + 1));
  };
  const int left = std::clamp(edge(at.left, at.step_x, window.width - object.width), 0, picture.width - 1);
  const int top = std::clamp(edge(at.top, at.step_y, window.height - object.height), 0, picture.height - 1);
  const int right =
      std::clamp(edge(at.left, at.step_x, window.width + object.width), left + 1, picture.width);
  const int bottom =
      std::clamp(edge(at.top, at.step_y, window.height + object.height), top + 1, picture.height);
  return {left, top, right - left, bottom - top};
}

inline Shape halved_shape(const Shape& grey) {
  return {divide_up(grey.width, 2), divide_up(grey.height, 2)};
}

KS_HOST_DEVICE inline std::uint8_t halved_at(Pixels grey, int x, int y) {
  const int right = std::min(2 * x + 1, grey.width - 1);
  const int below = std::min(2 * y + 1, grey.height - 1);
  return static_cast<std::uint8_t>(
      (grey(2 * x, 2 * y) + grey(right, 2 * y) + grey(2 * x, below) + grey(right, below) + 2) / 4);
}

// The first `count` octaves of a host picture, in grey.
std::vector<Buffer> octaves_of(const Buffer& picture, int count);

// A place between two pixels of an axis. Beyond its ends, the last pixel repeats.
struct Between {
  int first;
  int share;  // of the next pixel, in 128ths
};

KS_HOST_DEVICE inline Between between(int position, int length) {
  const int inside = std::clamp(position, 0, (length - 1) << sampling_bits);
  return {inside >> sampling_bits, (inside >> (sampling_bits - 7)) & 127};
}

// A pixel of a level.
KS_HOST_DEVICE inline int sampled_at(Pixels octave, const Sampling& at, int x, int y) {
  const Between across = between(at.left + x * at.step_x, octave.width);
  const Between down = between(at.top + y * at.step_y, octave.height);
  const std::uint8_t* top = octave.row(down.first) + across.first;
  const std::uint8_t* bottom = down.share > 0 ? top + octave.pitch : top;
  const int next = across.share > 0 ? 1 : 0;
  const int first = top[0] * (128 - down.share) + bottom[0] * down.share;
  const int second = top[next] * (128 - down.share) + bottom[next] * down.share;
  return (first * (128 - across.share) + second * across.share + 8192) >> 14;
}

}  // namespace ks
