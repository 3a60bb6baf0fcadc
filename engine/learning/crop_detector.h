#pragma once

#include "core/operations/detect.h"
#include "engine/learning/classification.h"

namespace ks::engine {

// A detector of what fills the pictures with the label 1, from those and the pictures with the label 0.
Detector detector_from(const FolderRows& rows, const DetectParameters& settings, const Training& training);

}  // namespace ks::engine
