#include "engine/learning/crop_detector.h"

#include "cpu/training/detector_training.h"

namespace ks::engine {

Detector detector_from(const FolderRows& rows, const DetectParameters& settings, const Training& training) {
  Examples examples;
  for (const Validation::Picture& picture : rows.data.validation.pictures) {
    const Size size = rows.sizes[examples.size()];
    examples.push_back({.file = picture.path, .is_background = picture.label == 0});
    if (picture.label == 1) examples.back().objects.push_back({0, 0, size.width, size.height});
  }
  const auto read = [&](std::size_t index) {
    return read_marked(examples[index], Colour::as_stored, training.stop);
  };
  return cpu::train_detector({examples, read, settings, true}, training);
}

}  // namespace ks::engine
