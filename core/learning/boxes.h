#pragma once

#include <algorithm>
#include <cstdint>

#include "core/image/shape.h"

namespace ks {

// Whole pixels, from the top left corner.
struct Box {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  KS_HOST_DEVICE std::int64_t area() const { return std::int64_t{width} * height; }
  bool contains(double across, double down) const {
    return across >= x && across < x + width && down >= y && down < y + height;
  }
  bool operator==(const Box&) const = default;
};

KS_HOST_DEVICE inline std::int64_t shared_area(const Box& a, const Box& b) {
  const int width = std::min(a.x + a.width, b.x + b.width) - std::max(a.x, b.x);
  const int height = std::min(a.y + a.height, b.y + b.height) - std::max(a.y, b.y);
  return width > 0 && height > 0 ? std::int64_t{width} * height : 0;
}

// Intersection over union.
inline double overlap(const Box& a, const Box& b) {
  const std::int64_t shared = shared_area(a, b);
  return static_cast<double>(shared) / static_cast<double>(a.area() + b.area() - shared);
}

// Neighbouring windows put a very thin box side by side with itself, so suppression takes it for thicker.
KS_HOST_DEVICE inline Box thickened(const Box& box) {
  const int wider = std::max(box.height / 8 - box.width, 0);
  const int higher = std::max(box.width / 8 - box.height, 0);
  return {box.x - wider / 2, box.y - higher / 2, box.width + wider, box.height + higher};
}

// Whether the weaker of two boxes is dropped: they overlap by more than 0.3, or 70% of one lies in the other.
KS_HOST_DEVICE inline bool suppresses(const Box& first, const Box& second) {
  const Box a = thickened(first);
  const Box b = thickened(second);
  const std::int64_t shared = shared_area(a, b);
  return 10 * shared > 3 * (a.area() + b.area() - shared) || 10 * shared > 7 * std::min(a.area(), b.area());
}

struct Detection {
  Box box;
  float score = 0;
  int column = 0;  // of its window, in the pyramid's scores
  int row = 0;
};

}  // namespace ks
