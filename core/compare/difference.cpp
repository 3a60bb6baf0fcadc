#include "core/compare/difference.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <stdexcept>

namespace ks {

void Difference::add(double value, double reference) {
  double distance = std::abs(value - reference);
  if (tolerance_ > 0) distance /= std::max(1.0, std::abs(reference));
  if (std::isnan(distance)) distance = std::numeric_limits<double>::infinity();
  if (distance > tolerance_) ++differing_;
  largest_ = std::max(largest_, distance);
}

void Difference::add(const Buffer& values, const Buffer& reference) {
  if (values.shape() != reference.shape())
    throw std::logic_error("buffers of different shapes were compared");
  const auto add_all = [&]<class T>(View<T> view) {
    const View<T> expected = reference.view<T>();
    for (int y = 0; y < view.height; ++y) {
      if (std::is_integral_v<T> &&
          std::memcmp(values.row(y), reference.row(y), values.shape().row_bytes()) == 0) {
        continue;
      }
      for (int i = 0; i < view.row_values(); ++i) add(view.row(y)[i], expected.row(y)[i]);
    }
  };
  with_view(values, add_all);
}

void Difference::add(std::span<const TrackedPoint> points, std::span<const TrackedPoint> reference) {
  if (points.size() != reference.size()) throw std::logic_error("tracks of different points were compared");
  for (std::size_t i = 0; i < points.size(); ++i) {
    add(points[i].x, reference[i].x);
    add(points[i].y, reference[i].y);
    add(points[i].score, reference[i].score);
    if (points[i].state != reference[i].state) ++differing_;
  }
}

}  // namespace ks
