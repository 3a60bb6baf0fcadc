#include "cpu/training/classifier_training.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "cpu/bands.h"
#include "cpu/training/linear_fit.h"

namespace ks::cpu {
namespace {

std::vector<LinearClass> train_on(const LabelledRows& data, const std::vector<std::size_t>& chosen,
                                  const Training& training) {
  const ReadRow read = [&](std::size_t row, std::span<double> values) {
    std::ranges::copy(data.rows[chosen[row]], values.begin());
  };
  Scaling scaling = standard_scaling(chosen.size(), data.validation.length, read);
  auto factor = scaling.factors.begin();
  for (const int length : data.lengths) {
    for (int i = 0; i < length; ++i) *factor++ /= std::sqrt(length);
  }
  const LinearProblem rows(chosen.size(), std::move(scaling), read);
  const std::vector<std::string>& labels = data.validation.labels;
  std::vector<LinearClass> classes(labels.size());
  for_each_item(labels.size() == 2 ? 1 : labels.size(), training.threads, [&](std::size_t label) {
    constexpr double cost = 10;
    training.report(static_cast<double>(label) / static_cast<double>(labels.size()));
    classes[label] = rows.fit(
        [&](std::size_t row) { return std::cmp_equal(data.validation.pictures[chosen[row]].label, label); },
        Loss::squared_hinge, cost, 0.001);
  });
  if (labels.size() == 2) {
    classes[1] = {"", classes[0].weights, -classes[0].bias};
    for (double& weight : classes[1].weights) weight = -weight;
  }
  for (std::size_t i = 0; i < labels.size(); ++i) classes[i].label = labels[i];
  return classes;
}

}  // namespace

Validation cross_validate(const LabelledRows& data, const Training& training) {
  constexpr int most_folds = 5;
  Validation validation = data.validation;
  std::vector<int> dealt(validation.labels.size());
  for (Validation::Picture& picture : validation.pictures) picture.fold = dealt[picture.label]++ % most_folds;
  validation.folds = std::min(std::ranges::max(dealt), most_folds);
  for (int fold = 0; fold < validation.folds; ++fold) {
    std::vector<std::size_t> others;
    for (std::size_t i = 0; i < data.rows.size(); ++i) {
      if (validation.pictures[i].fold != fold) others.push_back(i);
    }
    const std::vector<LinearClass> classes =
        train_on(data, others, training.part(1.0 * fold / validation.folds, (fold + 1.0) / validation.folds));
    for (std::size_t i = 0; i < data.rows.size(); ++i) {
      if (validation.pictures[i].fold == fold)
        validation.pictures[i].predicted = classify(classes, data.rows[i]).label;
    }
  }
  return validation;
}

std::vector<LinearClass> train_classes(const LabelledRows& data, const Training& training) {
  std::vector<std::size_t> all(data.rows.size());
  std::iota(all.begin(), all.end(), 0);
  return train_on(data, all, training);
}

Prediction classify(std::span<const LinearClass> classes, std::span<const float> row) {
  Prediction best;
  for (int i = 0; i < std::ssize(classes); ++i) {
    const double score =
        std::inner_product(row.begin(), row.end(), classes[i].weights.begin(), classes[i].bias);
    if (i == 0 || score > best.score) best = {i, score};
  }
  return best;
}

}  // namespace ks::cpu
