#pragma once

#include "core/learning/pyramid.h"
#include "core/op/parameters.h"

namespace ks {

// What the part of a marked picture outside the boxes is taken for.
enum class Unboxed : std::uint8_t { automatic, background, unknown };

struct DetectParameters {
  double threshold = 0;
  ModelRef model;
  int smallest = 0;
  int largest = 0;
  Features features = Features::hog_lbp;
  int cell = 8;
  int bins = 9;
  Size window;
  Unboxed unboxed = Unboxed::automatic;
  int seed = 1;

  // Null until there is a model.
  const Detector* detector() const { return model && model->detector ? &*model->detector : nullptr; }
  // Whether all that lies outside the boxes is learned as false, if that many pictures have boxes.
  bool is_all_boxed(std::size_t pictures) const {
    constexpr std::size_t data_set = 4;
    return unboxed == Unboxed::automatic ? pictures >= data_set : unboxed == Unboxed::background;
  }
  // With no detector, it has no levels.
  Pyramid pyramid(Size picture) const;
};

Operation detect_operation();

}  // namespace ks
