#pragma once

#include <memory>
#include <optional>

#include "core/learning/evaluation.h"
#include "core/op/field.h"

namespace ks::ui {

// Of the shown stage, if it learns.
struct TrainingState {
  std::optional<double> progress{};  // while it runs
  bool stopped = false;              // by the user
  std::string problem{};
  double milliseconds = 0;  // of the last one that ended
};

// What the Precision or the Classify tab shows.
struct Evaluation {
  struct Trial {
    FieldValue value;
    double accuracy = 0;
    int length = 0;
    std::string problem{};
  };

  std::optional<double> progress{};  // while it runs
  std::string problem{};
  std::shared_ptr<const PrecisionCurve> curve{};
  std::shared_ptr<const Validation> validation{};
  std::vector<std::string> left_out{};  // why each picture is
  std::vector<Trial> trials{};          // for the values of a sweep, so far
};

}  // namespace ks::ui
