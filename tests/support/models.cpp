#include "tests/support/models.h"

#include <fmt/core.h>

#include <cmath>
#include <random>

namespace ks::test {

ModelRef random_detector(const WindowLayout& layout, Size object, int smallest) {
  std::mt19937 random(layout.length());
  Detector detector{layout, object, smallest, {}, static_cast<float>(2e-4 / std::sqrt(layout.length())),
                    -0.25F};
  for (int i = 0; i < layout.length(); ++i)
    detector.weights.push_back(static_cast<std::int8_t>(static_cast<int>(random() % 255) - 127));
  return std::make_shared<const Model>(
      Model{.file = fmt::format("{}-{}-{}", layout.length(), layout.cell, smallest), .detector = detector});
}

ModelRef random_textures(int window, int classes) {
  std::mt19937 random(window);
  TextureModel textures{window, 1e-6};
  for (int i = 0; i < classes; ++i) {
    TextureClass& each =
        textures.classes.emplace_back(TextureClass{255 - 7 * i, static_cast<int>(random() % 1000)});
    // Classes that differ little leave the choice to the picture.
    for (int bin = 0; bin < texture_bins; ++bin)
      each.weights[bin] = (bin % 2 * 2 - 1) * (TextureClass::max_weight - 100);
    each.weights[20 + i % 4] += 100;
    each.weights[21 + i % 4 + i / 4 % 2] -= 100;
  }
  return std::make_shared<const Model>(
      Model{.file = fmt::format("{}-{}", window, classes), .texture = textures});
}

std::vector<Parameters> settings_with_random_models(const OperationRef& operation) {
  std::vector<Parameters> settings;
  const auto add = [&](const ModelRef& model) -> Parameters& {
    settings.emplace_back(operation).set_model(model);
    return settings.back();
  };
  if (operation->learns_from == MarkSort::strokes) {
    for (const auto& [window, classes] : {std::pair(9, 3), {5, TextureModel::max_classes}, {127, 2}})
      add(random_textures(window, classes));
  } else {
    add(random_detector({Features::hog_lbp, 8, 9, {4, 5}}, {21, 30}, 45));
    add(random_detector({Features::hog, 4, 18, {5, 4}}, {20, 16}, 30)).parse("threshold", "-100");
    add(random_detector({Features::hog_lbp, 16, 2, {2, 2}}, {9, 9}, 8)).parse("largest", "20");
    add(random_detector({Features::lbp, 7, 9, {3, 3}}, {15, 14}, 28)).parse("threshold", "-100");
    add(random_detector({Features::hog_lbp, 4, 18, {4, 4}}, {12, 12}, 30)).parse("threshold", "-0.3");
  }
  add(nullptr);
  return settings;
}

}  // namespace ks::test
