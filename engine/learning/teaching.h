#pragma once

#include <mutex>

#include "core/document/document.h"
#include "cpu/training/training.h"

namespace ks::engine {

using cpu::Training;

// All that one stage learns from.
struct Teaching {
  Parameters parameters;  // with the default for each value that training does not use
  Examples examples{};
  Chain earlier{};  // the stages that the marked pictures go through first
  bool convert_to_grey = false;

  // What a model that was learned from this has as its origin.
  std::string digest() const;
  bool operator==(const Teaching&) const = default;
};

// For the last of those stages, which are all switched on. It has no examples unless that stage learns.
Teaching teaching_for(const Chain& stages, const Document& document);

// The last few marked pictures, so that a new stroke need not decode its picture again.
class PictureCache {
 public:
  Buffer get(const Teaching& teaching, const MarkedPicture& picture, const std::stop_token& stop);

 private:
  std::mutex mutex_;
  std::vector<std::pair<Teaching, Buffer>> kept_;  // each with one picture, and none of its marks
};

// Trains on the CPU. Throws Error if the examples cannot be read, or teach nothing.
ModelRef learn(const Teaching& teaching, const Training& training, PictureCache& pictures);
// Gives a stage a new model, unless there are no examples or it has learned from just these.
void learn_if_needed(Parameters& stage, const Teaching& teaching, const Training& training);

// A marked picture's frame. Throws Error, naming the file, if it cannot be read.
Buffer read_marked(const MarkedPicture& picture, Colour colour, const std::stop_token& stop);
// Throws Error, naming the file, if a box lies outside a picture of that size.
void check_boxes(const MarkedPicture& picture, Size size);

}  // namespace ks::engine
