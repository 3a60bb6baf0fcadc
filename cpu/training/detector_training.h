#pragma once

#include "core/learning/examples.h"
#include "core/operations/detect.h"
#include "cpu/training/training.h"

namespace ks::cpu {

struct DetectorTask {
  const Examples& examples;  // at least one has an object, and all boxes lie in their pictures
  std::function<Buffer(std::size_t)> picture;  // reads an example's, on any thread
  DetectParameters settings;
  bool are_crops = false;  // each object fills its picture
};

// Learns from shifted and mirrored copies of the objects and from random windows, and then twice from its own
// false boxes. The same task gives the same detector on any number of threads.
Detector train_detector(const DetectorTask& task, const Training& training);

}  // namespace ks::cpu
