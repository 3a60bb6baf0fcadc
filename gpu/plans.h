#pragma once

#include <algorithm>
#include <vector>

#include "core/op/schedule.h"
#include "core/op/variant.h"

// The shapes of the textbook kernels' launches. They need no CUDA, so that any machine can show them.
namespace ks::gpu {

std::vector<Launch> plan_blur_global(const Parameters& parameters, const Shape& input, Size block);
std::vector<Launch> plan_blur_shared(const Parameters& parameters, const Shape& input, Size block);
std::vector<Launch> plan_equalize_global(const Parameters& parameters, const Shape& input, Size block);
std::vector<Launch> plan_equalize_shared(const Parameters& parameters, const Shape& input, Size block);
std::vector<Launch> plan_lbp_global(const Parameters& parameters, const Shape& input, Size block);
std::vector<Launch> plan_lbp_shared(const Parameters& parameters, const Shape& input, Size block);
std::vector<Launch> plan_hog_global(const Parameters& parameters, const Shape& input, Size block);
std::vector<Launch> plan_hog_shared(const Parameters& parameters, const Shape& input, Size block);
std::vector<Launch> plan_sobel_shared(const Parameters& parameters, const Shape& input, Size block);
std::vector<Launch> plan_convolve_global(const Parameters& parameters, const Shape& input, Size block);
std::vector<Launch> plan_convolve_shared(const Parameters& parameters, const Shape& input, Size block);

// One launch of the kernel named after the operation, with a thread for each pixel, which reads `halo` px
// around it.
Launch launch_for_each_pixel(const Operation& operation, Size picture, Size block, int halo);
template <int halo>
std::vector<Launch> plan_each_pixel(const Parameters& parameters, const Shape& input, Size block) {
  return {launch_for_each_pixel(parameters.operation(), input.size(), block, halo)};
}

inline std::vector<Launch> plan_of(const Run& run, Planner plan) {
  return plan(run.parameters, run.input.shape(), run.cuda_block);
}

// The cells of HOG that a block takes: about one column of pixels for each thread.
inline int cells_in_block(Size block, int cell) {
  return std::max(block.width * block.height / cell, 1);
}

}  // namespace ks::gpu
