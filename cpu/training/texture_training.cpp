#include "cpu/training/texture_training.h"

#include <fmt/core.h>

#include "core/learning/examples.h"
#include "core/operations/texture.h"
#include "cpu/bands.h"
#include "cpu/simd/stages.h"
#include "cpu/training/linear_fit.h"

namespace ks::cpu {
namespace {

constexpr std::int64_t places_per_class = 300;

struct Place {
  int label;
  int x;
  int y;
  TextureCounts counts{};
};

using LabelCounts = std::array<std::int64_t, 256>;

template <class Use>
void for_each_marked(Pixels labels, const Use& use) {
  for (int y = 0; y < labels.height; ++y) {
    for (int x = 0; x < labels.width; ++x) {
      if (labels.row(y)[x] != 0) use(labels.row(y)[x], x, y);
    }
  }
}

std::vector<Place> sampled_places(std::span<const Scribbled> pictures, const LabelCounts& marked, int window,
                                  const Training& training) {
  std::vector<Place> places;
  LabelCounts credit{};
  BufferPool pool;
  for (const Scribbled& picture : pictures) {
    throw_if_stopped(training.stop);
    const std::size_t first = places.size();
    for_each_marked(picture.labels.pixels(), [&](int label, int x, int y) {
      credit[label] += places_per_class;
      if (credit[label] < marked[label]) return;
      credit[label] %= marked[label];
      places.push_back({label, x, y});
    });
    const auto codes = texture_codes(picture.grey.pixels(), training.threads, pool);
    const RingCodes rings{codes[0].pixels(), codes[1].pixels(), codes[2].pixels()};
    for_each_item(places.size() - first, training.threads, [&](std::size_t i) {
      Place& place = places[first + i];
      place.counts = texture_counts(window, picture.grey.shape().size(), place.x, place.y,
                                    [&](int ring, int x, int y) { return rings[ring].row(y)[x]; });
    });
  }
  return places;
}

std::array<float, texture_bins> mean_shares(std::span<const Place> places, int label, int window) {
  std::array<float, texture_bins> shares{};
  const auto pixels = static_cast<double>(std::ranges::count(places, label, &Place::label) * window * window);
  for (int bin = 0; bin < texture_bins; ++bin) {
    double count = 0;
    for (const Place& place : places) count += place.label == label ? place.counts[bin] : 0;
    shares[bin] = static_cast<float>(count / pixels);
  }
  return shares;
}

void set_whole_weights(TextureModel& textures, std::span<const LinearClass> fitted) {
  textures.unit = 1e-12;
  for (const LinearClass& each : fitted) {
    textures.unit = std::max(textures.unit, std::abs(each.bias) / TextureClass::max_bias);
    for (const double weight : each.weights)
      textures.unit = std::max(textures.unit, std::abs(weight) / TextureClass::max_weight);
  }
  const auto whole = [&](double value) { return static_cast<int>(std::lround(value / textures.unit)); };
  for (std::size_t i = 0; i < fitted.size(); ++i) {
    textures.classes[i].bias = whole(fitted[i].bias);
    std::ranges::transform(fitted[i].weights, textures.classes[i].weights.begin(), whole);
  }
}

}  // namespace

TextureModel train_textures(std::span<const Scribbled> pictures, int window, const Training& training) {
  LabelCounts marked{};
  for (const Scribbled& picture : pictures) {
    check_texture_size(picture.grey.shape().size());
    for_each_marked(picture.labels.pixels(), [&](int label, int /*x*/, int /*y*/) { ++marked[label]; });
  }
  TextureModel textures{window};
  for (int label = 1; label < std::ssize(marked); ++label) {
    if (marked[label] > 0) textures.classes.push_back({label});
  }
  if (textures.classes.size() < 2)
    throw TooFewExamples(textures.classes.empty() ? "nothing is marked; mark at least two classes"
                                                  : "only one class is marked; mark a second one");
  if (textures.classes.size() > TextureModel::max_classes)
    throw Error(
        fmt::format("{} classes are marked, and the limit is {}; paint with a hard brush, and save as PNG",
                    textures.classes.size(), TextureModel::max_classes));

  const std::vector<Place> places = sampled_places(pictures, marked, window, training);
  training.report(0.5);
  const ReadRow read = [&](std::size_t row, std::span<double> values) {
    std::ranges::transform(places[row].counts, values.begin(), count_root);
  };
  const LinearProblem rows(places.size(), standard_scaling(places.size(), texture_bins, read), read);
  std::vector<LinearClass> fitted(textures.classes.size());
  for_each_item(fitted.size(), training.threads, [&](std::size_t i) {
    constexpr double total_cost = 100;
    TextureClass& each = textures.classes[i];
    each.shares = mean_shares(places, each.label, window);
    fitted[i] = rows.fit([&](std::size_t row) { return places[row].label == each.label; }, Loss::logistic,
                         total_cost / static_cast<double>(places.size()), 0.01);
  });
  set_whole_weights(textures, fitted);
  return textures;
}

}  // namespace ks::cpu
