#pragma once

#include "core/image/shape.h"
#include "gpu/runtime/launch.cuh"

namespace ks::gpu {

inline constexpr int warp_size = 32;
inline constexpr unsigned whole_warp = 0xFFFFFFFF;
// The most shared memory that a block can ask for on the oldest GPUs that this runs on.
inline constexpr int turing_shared_bytes = 63 * 1024;

inline int blocks_for(int items, int per_block) {
  return divide_up(items, per_block);
}

// CUDA's indices, as the signed numbers that coordinates are.
__device__ inline int2 thread_in_block() {
  return make_int2(static_cast<int>(threadIdx.x), static_cast<int>(threadIdx.y));
}
__device__ inline int2 block_in_grid() {
  return make_int2(static_cast<int>(blockIdx.x), static_cast<int>(blockIdx.y));
}
__device__ inline int2 block_size() {
  return make_int2(static_cast<int>(blockDim.x), static_cast<int>(blockDim.y));
}

__device__ inline int2 block_corner() {
  return make_int2(block_in_grid().x * block_size().x, block_in_grid().y * block_size().y);
}

__device__ inline int2 thread_position() {
  return make_int2(block_corner().x + thread_in_block().x, block_corner().y + thread_in_block().y);
}

__device__ inline int thread_rank() {
  return thread_in_block().y * block_size().x + thread_in_block().x;
}
__device__ inline int block_threads() {
  return block_size().x * block_size().y;
}

// The sum of the values of the warp's lanes up to this one. All lanes must call it.
__device__ inline std::uint32_t sum_up_to_lane(std::uint32_t value, int lane) {
#pragma unroll
  for (int distance = 1; distance < warp_size; distance *= 2) {
    const std::uint32_t before = __shfl_up_sync(whole_warp, value, distance);
    if (lane >= distance) value += before;
  }
  return value;
}

// Divides with one multiplication. The divisor is at least 2, and its product with a dividend below 2^32.
struct Divisor {
  int value;
  unsigned reciprocal;

  explicit Divisor(int divisor) : value(divisor), reciprocal(0xFFFFFFFF / divisor + 1) {}
  __device__ int divide(int dividend) const { return static_cast<int>(__umulhi(dividend, reciprocal)); }
};

// The shared memory whose size the launch gives.
template <class T>
__device__ T* dynamic_shared() {
  extern __shared__ uint4 shared_memory[];
  return reinterpret_cast<T*>(shared_memory);
}

}  // namespace ks::gpu
