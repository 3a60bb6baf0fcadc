#pragma once

#include <stop_token>

#include "core/image/buffer_pool.h"
#include "core/learning/texture_features.h"
#include "core/learning/window_features.h"

// The parts of the SIMD variants that other variants, and training, use too.
namespace ks::cpu {

void lbp_codes(const LbpParameters& lbp, Pixels input, const Buffer& codes, int threads, BufferPool& scratch);
// The codes of each of a texture's rings.
std::array<Buffer, texture_rings> texture_codes(Pixels grey, int threads, BufferPool& scratch);

// Equals octaves_of.
std::vector<Buffer> halved_octaves(const Buffer& picture, int count, int threads, BufferPool& scratch);
// One window's features, in the order of a detector's weights.
std::vector<std::uint8_t> window_features(const WindowLayout& layout, std::span<const Tap> taps,
                                          Pixels octave, const Sampling& window, BufferPool& scratch);
// Fills `scores`, unless it is asked to stop.
void score_pyramid(const Detector& detector, const Pyramid& pyramid, std::span<const Buffer> octaves,
                   View<float> scores, int threads, BufferPool& scratch, const std::stop_token& stop);

}  // namespace ks::cpu
