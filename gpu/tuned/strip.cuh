#pragma once

#include "gpu/runtime/chunks.cuh"

namespace ks::gpu {

inline constexpr int strip_height = 4;

// What one thread of a 3 x 3 kernel holds in its registers: a chunk of `strip_height` rows, and one pixel
// around that, mirrored at the picture's edges. The picture is at least 2 px wide.
template <int channels>
class Strip {
 public:
  // A word, and for each of its bytes the same channel of the pixels beside it.
  struct Neighbours {
    std::uint32_t left;
    std::uint32_t own;
    std::uint32_t right;
  };

  __device__ Strip(Pixels input, int x, int top) : lacks_left_(x == 0 ? first_bytes(channels) : 0) {
    const int last_row = input.height - 1;
#pragma unroll
    for (int i = 0; i < strip_height + 2; ++i) {
      const int y = abs(top + i - 1);
      rows_[i] = load_with_neighbours(input.row(max(min(y, 2 * last_row - y), 0)) + x);
    }
#pragma unroll
    for (int i = 0; i < 4; ++i) has_right_[i] = first_bytes((input.width - 1) * channels - x - 4 * i);
  }

  // Row 0 is the one above the strip. At either end of a row, the missing neighbour is the other one.
  __device__ Neighbours neighbours(int row, int word) const {
    const std::uint32_t own = rows_[row][word + 1];
    const std::uint32_t left = __funnelshift_r(rows_[row][word], own, 8 * (4 - channels));
    const std::uint32_t right =
        choose(has_right_[word], __funnelshift_r(own, rows_[row][word + 2], 8 * channels), left);
    return {word == 0 ? choose(lacks_left_, right, left) : left, own, right};
  }

 private:
  __device__ static std::uint32_t choose(std::uint32_t mask, std::uint32_t where_set,
                                         std::uint32_t elsewhere) {
    return (where_set & mask) | (elsewhere & ~mask);
  }

  std::array<Words<6>, strip_height + 2> rows_;
  std::uint32_t lacks_left_;
  Words<4> has_right_;
};

}  // namespace ks::gpu
