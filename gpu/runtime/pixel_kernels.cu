#include "gpu/runtime/chunks.cuh"
#include "gpu/runtime/pixel_kernels.h"

namespace ks::gpu {
namespace {

constexpr int threads = 256;

// The block is one warp wide, so that a warp reads along a row.
dim3 pixel_block() {
  return {warp_size, 8};
}

dim3 grid_over(int width, int height, dim3 block) {
  return {divide_up<unsigned>(width, block.x), divide_up<unsigned>(height, block.y)};
}

__global__ void grey_kernel(Pixels rgb, MutablePixels grey, ChunkGrid grid) {
  if (thread_position().x >= grid.count) return;
  const auto [x, y] = grid.corner(thread_position().x);
  const Words<12> chunk = load_words<12>(&rgb(x, y));
  Words<4> levels{};
#pragma unroll
  for (int i = 0; i < chunk_size; ++i) levels[i / 4] |= grey_in<3>(chunk, i) << (8 * (i % 4));
  store_words<4>(&grey(x, y), levels);
}

__global__ void add_alpha_kernel(Pixels rgb, cudaSurfaceObject_t rgba) {
  const auto [x, y] = thread_position();
  if (!rgb.contains(x, y)) return;
  surf2Dwrite(make_uchar4(rgb(x, y, 0), rgb(x, y, 1), rgb(x, y, 2), 255), rgba, x * int{sizeof(uchar4)}, y);
}

__global__ void resize_kernel(Pixels grey, MutablePixels resized) {
  const auto [x, y] = thread_position();
  if (resized.contains(x, y)) resized(x, y) = resized_at(grey, {resized.width, resized.height}, x, y);
}

__global__ void copy_kernel(const uint4* from, uint4* to, int count) {
  const int index = thread_position().x;
  if (index < count) to[index] = from[index];
}

}  // namespace

void queue_grey(Pixels rgb, MutablePixels grey) {
  const ChunkGrid grid(rgb.width, rgb.height);
  load_kernel(reinterpret_cast<const void*>(grey_kernel));
  grey_kernel<<<blocks_for(grid.count, threads), threads>>>(rgb, grey, grid);
  check_launch();
}

void queue_add_alpha(Pixels rgb, cudaSurfaceObject_t rgba) {
  add_alpha_kernel<<<grid_over(rgb.width, rgb.height, pixel_block()), pixel_block()>>>(rgb, rgba);
  check_launch();
}

void queue_resize(Pixels grey, MutablePixels resized) {
  load_kernel(reinterpret_cast<const void*>(resize_kernel));
  resize_kernel<<<grid_over(resized.width, resized.height, pixel_block()), pixel_block()>>>(grey, resized);
  check_launch();
}

void queue_copy_kernel(const Buffer& from, const Buffer& to) {
  const int count = static_cast<int>(from.pitch() * from.shape().height / chunk_size);
  copy_kernel<<<blocks_for(count, threads), threads>>>(array_in<uint4>(from), array_in<uint4>(to), count);
  check_launch();
}

bool has_kernels_for_device() {
  cudaFuncAttributes attributes{};
  const cudaError_t found = cudaFuncGetAttributes(&attributes, copy_kernel);
  if (found == cudaErrorNoKernelImageForDevice || found == cudaErrorInvalidDeviceFunction) {
    static_cast<void>(cudaGetLastError());
    return false;
  }
  check(found, "loading the kernels");
  return true;
}

}  // namespace ks::gpu
