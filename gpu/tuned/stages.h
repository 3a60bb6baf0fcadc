#pragma once

#include <span>
#include "core/image/buffer_pool.h"
#include "core/learning/pyramid.h"
#include "core/op/variant.h"
#include "core/operations/clahe.h"
#include "core/operations/hog.h"
#include "core/operations/lbp.h"

// The parts of the tuned variants that have a file of their own.
namespace ks::gpu {

// Counters in global memory that a run finds at zero and must leave so, which saves a launch to clear them.
std::uint32_t* kept_zeros(const Run& run, int count);
// Blurs with the kernel [1 2 1] / 4. The picture must be at least 2 px wide.
void queue_blur_3x3(Pixels input, MutablePixels output);
// `packed` has a word for each level of each pair of gaps, with a byte for each corner. The last kernel fills
// it.
void queue_clahe_blend(const ClaheGrid& grid, const std::uint32_t* packed, Pixels input, MutablePixels output,
                       View<std::uint32_t> histograms);
// LBP with eight samples at a radius of 1.
void queue_lbp_3x3(LbpMapping mapping, Pixels input, MutablePixels codes);
void queue_lbp(const LbpParameters& lbp, Pixels input, const Buffer& output);
void queue_hog_blocks(const HogParameters& hog, View<const float> cells, View<float> descriptor);
void queue_hog_blocks_2x2x9(const HogParameters& hog, View<const float> cells, View<float> descriptor);
// Fills a detector's boxes and windows from its scores. `levels` is the pyramid's, on the device.
void queue_suppression(const Pyramid& pyramid, const Level* levels, float threshold,
                       std::span<const Buffer> outputs, BufferPool& scratch);

}  // namespace ks::gpu
