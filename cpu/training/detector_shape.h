#pragma once

#include "core/learning/examples.h"
#include "core/operations/detect.h"

namespace ks::cpu {

// A detector with no weights yet, whose window suits the examples' boxes. With `has_margin`, the window takes
// in the objects' surroundings too. Throws Error if the settings give a window that is too small or too
// large.
Detector untrained_detector(const Examples& examples, const DetectParameters& settings, bool has_margin);

// The picture's px for each of the window's, at which the detector's object best matches that box.
double scale_for(const Detector& detector, const Box& box);

}  // namespace ks::cpu
