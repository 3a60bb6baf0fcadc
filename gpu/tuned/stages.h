#pragma once

#include "core/operations/hog.h"
#include "core/operations/lbp.h"

// The parts of the tuned variants that have a file of their own.
namespace ks::gpu {

// Blurs with the kernel [1 2 1] / 4. The picture must be at least 2 px wide.
void queue_blur_3x3(Pixels input, MutablePixels output);
// LBP with eight samples at a radius of 1.
void queue_lbp_3x3(LbpMapping mapping, Pixels input, MutablePixels codes);
void queue_hog_blocks(const HogParameters& hog, View<const float> cells, View<float> descriptor);

}  // namespace ks::gpu
