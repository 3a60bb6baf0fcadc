#include "core/learning/texture_features.h"

namespace ks {

TextureCounts texture_counts(int window, Pixels grey, int x, int y) {
  static const std::array rings{lbp_ring(texture_ring(0)), lbp_ring(texture_ring(1)),
                                lbp_ring(texture_ring(2))};
  return texture_counts(window, {grey.width, grey.height}, x, y, [&](int ring, int column, int row) {
    return lbp_at(rings[ring], grey, column, row);
  });
}

int texture_score(const TextureClass& of, const TextureCounts& counts) {
  int sum = of.bias;
  for (int bin = 0; bin < texture_bins; ++bin) sum += of.weights[bin] * count_root(counts[bin]);
  return sum;
}

const TextureClass& best_class(const TextureModel& model, const TextureCounts& counts) {
  const TextureClass* best = &model.classes.front();
  int highest = INT32_MIN;
  for (const TextureClass& each : model.classes) {
    if (const int score = texture_score(each, counts); score > highest) {
      highest = score;
      best = &each;
    }
  }
  return *best;
}

}  // namespace ks
