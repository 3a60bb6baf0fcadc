#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/learning/boxes.h"

// How well a detector or a classifier does.
namespace ks {

// The lowest threshold that a curve of precision and recall reaches.
inline constexpr double lowest_threshold = -1.5;

struct PrecisionCurve {
  struct Step {
    float threshold;
    double precision;
    double recall;
  };

  std::vector<Step> steps{};  // by falling threshold
  double average_precision = 0;
  std::size_t known = 0;
};

// In order of falling score, a detection takes the free known box that it overlaps most, by at least 0.5.
// Without one it is false.
class DetectionTally {
 public:
  // `found` is in order of falling score.
  void add(const std::vector<Detection>& found, std::vector<Box> known);
  PrecisionCurve curve() const;

 private:
  std::vector<std::pair<float, bool>> outcomes_;
  std::size_t known_ = 0;
};

// The outcome of cross-validation: each picture is classified by a model that has not seen it.
struct Validation {
  struct Picture {
    std::filesystem::path path;
    std::string name;
    int label = 0;  // an index of `labels`
    int predicted = 0;
    int fold = 0;
  };

  std::vector<std::string> labels{};
  std::vector<Picture> pictures{};
  int folds = 0;
  int length = 0;  // of a row

  // A row for each label, with how many of its pictures were taken for each.
  std::vector<std::vector<int>> confusion() const;
  double accuracy() const;
};

}  // namespace ks
