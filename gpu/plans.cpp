#include "gpu/plans.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/operations/blur.h"
#include "core/operations/convolve.h"
#include "core/operations/equalize.h"
#include "core/operations/hog_votes.h"
#include "core/operations/lbp.h"

namespace ks::gpu {
namespace {

// The shared memory that every GPU allows a block without an opt-in.
constexpr int max_shared_bytes = 48 * 1024;

// The block that was asked for, or the default. Most defaults are one warp wide, so that a warp reads along a
// row.
Size chosen(Size block, Size usual = {32, 8}) {
  check_cuda_block(block);
  return block == Size{} ? usual : block;
}

// One thread for each of `items`, of which each stands for `item_width` x `item_height` px.
Launch one_thread_each(std::string kernel, Size items, Size block, Size halo = {}, double item_width = 1,
                       double item_height = 1) {
  const Size grid{divide_up(items.width, block.width), divide_up(items.height, block.height)};
  return {
      std::move(kernel), grid, block, 0, {block.width * item_width, block.height * item_height, grid, halo}};
}

// The shared memory that holds a block's pixels and their halo.
int tile_bytes(Size block, int halo, int channels) {
  return round_up((block.width + 2 * halo) * (block.height + 2 * halo) * channels, 16);
}

Launch with_shared(Launch launch, int bytes) {
  if (bytes > max_shared_bytes) {
    throw Error(fmt::format(
        "a block of {}x{} threads needs {} KiB of shared memory here, and the limit is {} KiB; use a smaller "
        "or squarer block",
        launch.block.width, launch.block.height, divide_up(bytes, 1024), max_shared_bytes / 1024));
  }
  launch.shared_bytes = bytes;
  return launch;
}

std::vector<Launch> equalize_after(const Launch& counting, const Shape& input) {
  return {counting,
          {"table_kernel", {1, 1}, {grey_levels, 1}},
          one_thread_each("map_kernel", input.size(), counting.block)};
}

Launch describe_blocks(const Parameters& parameters, const Shape& input, Size block) {
  const int cell = parameters.as<HogParameters>().cell;
  const Shape descriptor = parameters.operation().outputs(parameters, input)[hog_descriptor];
  return one_thread_each("describe_kernel", descriptor.size(), chosen(block), {}, cell, cell);
}

}  // namespace

std::vector<Launch> plan_blur_global(const Parameters& parameters, const Shape& input, Size block) {
  const int radius = blur_taps(parameters.as<BlurParameters>()).radius;
  return {one_thread_each("across_kernel", input.size(), chosen(block), {radius, 0}),
          one_thread_each("down_kernel", input.size(), chosen(block), {0, radius})};
}

std::vector<Launch> plan_blur_shared(const Parameters& parameters, const Shape& input, Size block) {
  const int radius = blur_taps(parameters.as<BlurParameters>()).radius;
  // Taller than the other kernels' blocks, because every row of the halo is blurred across once more.
  block = chosen(block, {32, 16});
  const int sums_bytes =
      int{sizeof(std::uint16_t)} * block.width * (block.height + 2 * radius) * input.channels;
  return {with_shared(one_thread_each("tiled_kernel", input.size(), block, {radius, radius}),
                      tile_bytes(block, radius, input.channels) + sums_bytes)};
}

std::vector<Launch> plan_equalize_global(const Parameters& /*parameters*/, const Shape& input, Size block) {
  return equalize_after(one_thread_each("count_global_kernel", input.size(), chosen(block)), input);
}

std::vector<Launch> plan_equalize_shared(const Parameters& /*parameters*/, const Shape& input, Size block) {
  // A block must count many pixels to repay the clearing and adding of its own 256 counters.
  constexpr int rows_per_thread = 32;
  Launch counting = one_thread_each("count_shared_kernel", input.size(), chosen(block));
  counting.grid.height = divide_up(counting.grid.height, rows_per_thread);
  counting.declared_shared_bytes = grey_levels * sizeof(std::uint32_t);
  return equalize_after(counting, input);
}

std::vector<Launch> plan_lbp_global(const Parameters& parameters, const Shape& input, Size block) {
  const int margin = lbp_ring(parameters.as<LbpParameters>()).margin;
  return {one_thread_each("global_kernel", input.size(), chosen(block), {margin, margin})};
}

std::vector<Launch> plan_lbp_shared(const Parameters& parameters, const Shape& input, Size block) {
  const int margin = lbp_ring(parameters.as<LbpParameters>()).margin;
  block = chosen(block);
  return {with_shared(one_thread_each("tiled_ring_kernel", input.size(), block, {margin, margin}),
                      tile_bytes(block, margin, 1))};
}

std::vector<Launch> plan_hog_global(const Parameters& parameters, const Shape& input, Size block) {
  const auto& hog = parameters.as<HogParameters>();
  const Size values{input.width / hog.cell * hog.bins, input.height / hog.cell};
  return {one_thread_each("vote_global_kernel", input.size(), chosen(block), {1, 1}),
          one_thread_each("average_kernel", values, chosen(block), {}, 1.0 * hog.cell / hog.bins, hog.cell),
          describe_blocks(parameters, input, block)};
}

std::vector<Launch> plan_hog_shared(const Parameters& parameters, const Shape& input, Size block) {
  const auto& hog = parameters.as<HogParameters>();
  const Size voters = chosen(block, {128, 1});
  const int cells = cells_in_block(voters, hog.cell);
  const Size grid{divide_up(input.width / hog.cell, cells), input.height / hog.cell};
  const Launch voting{
      "vote_shared_kernel", grid, voters, 0, {1.0 * cells * hog.cell, 1.0 * hog.cell, grid, {1, 1}}};
  return {with_shared(voting, int{sizeof(VoteSum)} * cells * hog.bins),
          describe_blocks(parameters, input, block)};
}

std::vector<Launch> plan_sobel_shared(const Parameters& /*parameters*/, const Shape& input, Size block) {
  block = chosen(block);
  return {with_shared(one_thread_each("tiled_sobel_kernel", input.size(), block, {1, 1}),
                      tile_bytes(block, 1, 1))};
}

std::vector<Launch> plan_convolve_global(const Parameters& parameters, const Shape& input, Size block) {
  const Convolution kernel = convolution_of(parameters.as<ConvolveParameters>());
  return {
      one_thread_each("convolve_kernel", input.size(), chosen(block), {kernel.radius_x, kernel.radius_y})};
}

std::vector<Launch> plan_convolve_shared(const Parameters& parameters, const Shape& input, Size block) {
  Launch tiled = plan_convolve_global(parameters, input, block).front();
  tiled.kernel = "tiled_convolve_kernel";
  const Size halo = tiled.tiling.halo;
  return {with_shared(
      tiled, (tiled.block.width + 2 * halo.width) * (tiled.block.height + 2 * halo.height) * input.channels)};
}

Launch launch_for_each_pixel(const Operation& operation, Size picture, Size block, int halo) {
  return one_thread_each(fmt::format("{}_kernel", operation.name), picture, chosen(block), {halo, halo});
}

}  // namespace ks::gpu
