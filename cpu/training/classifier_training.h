#pragma once

#include <span>

#include "core/learning/evaluation.h"
#include "core/learning/model.h"
#include "cpu/training/training.h"

// A linear SVM for each class against the rest. The values are standardised, and each descriptor's are then
// divided by the root of its length, so that a long one does not outweigh a short one.
namespace ks::cpu {

struct LabelledRows {
  static constexpr std::int64_t max_values = 100'000'000;

  Validation validation;                 // with its labels and pictures
  std::vector<std::vector<float>> rows;  // one for each picture
  std::vector<int> lengths;              // of the descriptors that make a row
};

// Deals each label's pictures in turn into five folds, and classifies each fold by what the others teach.
Validation cross_validate(const LabelledRows& data, const Training& training);
std::vector<LinearClass> train_classes(const LabelledRows& data, const Training& training);

struct Prediction {
  int label = 0;  // the index of the class
  double score = 0;
};
Prediction classify(std::span<const LinearClass> classes, std::span<const float> row);

}  // namespace ks::cpu
