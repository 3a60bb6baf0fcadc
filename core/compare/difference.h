#pragma once

#include <cstdint>
#include <span>

#include "core/image/buffer.h"
#include "core/tracking/tracks.h"

namespace ks {

// How far a variant's values are from the reference's. With a tolerance, values above 1 count relatively.
class Difference {
 public:
  explicit Difference(double tolerance = 0) : tolerance_(tolerance) {}

  // Both buffers must be on the host and have the same shape.
  void add(const Buffer& values, const Buffer& reference);
  void add(std::span<const TrackedPoint> points, std::span<const TrackedPoint> reference);

  std::int64_t differing() const { return differing_; }  // by more than the tolerance
  double largest() const { return largest_; }

 private:
  void add(double value, double reference);

  double tolerance_;
  std::int64_t differing_ = 0;
  double largest_ = 0;
};

}  // namespace ks
