// A tile in shared memory, and dot-product instructions that take four 8-bit weights at once. Wider weights
// take one round for each of their 8-bit digits.

#include "gpu/kernels.h"
#include "gpu/runtime/launch.cuh"
#include "gpu/tuned/byte_tile.cuh"
#include "gpu/tuned/convolve.cuh"

namespace ks::gpu {
namespace tuned_convolve {

using namespace byte_tile;

constexpr int most_digits = 4;

// The kernel is compiled for a few radii. A smaller one is padded with weights of zero.
template <int radius_, int channels_>
struct Stencil : TileShape<radius_, channels_> {
  static constexpr int side = 2 * radius_ + 1;
  static constexpr int groups = divide_up(side, 4);  // of four weights, in a row

  int digits;
  std::array<std::array<Words<groups>, side>, most_digits> weights{};  // the highest digit first
  bool rounds_in_floats;
  FloatRounding float_rounding;
  Rounding rounding;

  explicit Stencil(const NarrowConvolution& narrow)
      : digits(narrow.digits(8)),
        rounds_in_floats(narrow.float_rounding.has_value()),
        float_rounding(narrow.float_rounding.value_or(FloatRounding{})),
        rounding(narrow.kernel.rounding) {
    for (int digit = 0; digit < digits; ++digit) {
      for (int i = 0; i < side * groups; ++i)
        weights[digit][i / groups][i % groups] =
            four_weights(narrow, 4 * (i % groups) - radius_, i / groups - radius_, digits - 1 - digit);
    }
  }

  __device__ static int row_start(int row) { return row * Stencil::row_bytes; }
};

// One channel of four pixels in a row, from byte `first` on. What lies beyond the words has a weight of zero.
template <int channels, std::size_t count>
__device__ std::uint32_t four_pixels(const std::array<std::uint32_t, count>& words, int first) {
  const auto word_at = [&](int byte) { return words[min(byte / 4, static_cast<int>(count) - 1)]; };
  if constexpr (channels == 1) {
    return first % 4 == 0 ? word_at(first)
                          : __funnelshift_r(word_at(first), word_at(first + 4), 8 * (first % 4));
  } else {
    const auto two = [&](int byte) {
      return __byte_perm(word_at(byte), word_at(byte + channels),
                         byte % 4 + 16 * (4 + (byte + channels) % 4));
    };
    return __byte_perm(two(first), two(first + 2 * channels), 0x5410);
  }
}

using Sums = std::array<std::array<std::int32_t, 4>, rows_per_thread>;

// Each row of the tile is read once, and adds to every row of sums that it lies within reach of.
template <class S>
__device__ void add_digit(const std::array<Words<S::groups>, S::side>& weights, const std::uint8_t* first_row,
                          Sums& sums) {
#pragma unroll
  for (int row = 0; row < rows_per_thread + S::side - 1; ++row) {
    const auto* own = reinterpret_cast<const std::uint32_t*>(first_row + S::row_start(row));
    Words<2 * S::reach_words + 1> words;
#pragma unroll
    for (int i = 0; i <= 2 * S::reach_words; ++i) words[i] = own[i - S::reach_words];
#pragma unroll
    for (int i = 0; i < 4 * S::groups; ++i) {
      const int byte = i % 4;
      const int group = i / 4;
      const std::uint32_t pixels =
          four_pixels<S::channels>(words, 4 * S::reach_words - S::reach + byte + 4 * group * S::channels);
#pragma unroll
      for (int target = 0; target < rows_per_thread; ++target) {
        if (row >= target && row - target < S::side)
          sums[target][byte] = add_products(pixels, weights[row - target][group], sums[target][byte]);
      }
    }
  }
}

template <class S>
__global__ void __launch_bounds__(threads)
    convolve_tile_kernel(const __grid_constant__ S stencil, Pixels input, MutablePixels output) {
  __shared__ uint4 shared[S::rows * S::row_bytes / chunk_size];
  auto* tile = reinterpret_cast<std::uint8_t*>(shared);
  const int2 corner = make_int2(block_in_grid().x * tile_width, block_in_grid().y * tile_height);
  load_pixels<S>(input, corner, tile);
  mirror_row_ends<S>(input, corner, tile);

  const int x = 4 * (thread_in_block().x % warp_size);
  const int top = thread_in_block().x / warp_size * rows_per_thread;
  if (corner.x + x >= input.width * S::channels || corner.y + top >= input.height) return;
  Sums sums{};
#pragma unroll 1
  for (int digit = 0;;) {
    add_digit<S>(stencil.weights[digit], tile + S::row_start(top) + S::halo + x, sums);
    if (++digit == stencil.digits) break;
#pragma unroll
    for (int i = 0; i < 4 * rows_per_thread; ++i) sums[i / 4][i % 4] <<= 8;
  }

#pragma unroll
  for (int row = 0; row < rows_per_thread; ++row) {
    std::uint32_t word = 0;
    if (stencil.rounds_in_floats) {
      word = rounded_word(sums[row], stencil.float_rounding);
    } else {
#pragma unroll
      for (int byte = 0; byte < 4; ++byte)
        word |= std::uint32_t{stencil.rounding(sums[row][byte])} << (8 * byte);
    }
    const int y = corner.y + top + row;
    if (y < output.height) *reinterpret_cast<std::uint32_t*>(output.row(y) + corner.x + x) = word;
  }
}

template <int channels, int radius, int... larger>
void queue_smallest_that_fits(const NarrowConvolution& narrow, Pixels input, MutablePixels output) {
  if constexpr (sizeof...(larger) > 0) {
    if (std::max(narrow.kernel.radius_x, narrow.kernel.radius_y) > radius) {
      queue_smallest_that_fits<channels, larger...>(narrow, input, output);
      return;
    }
  }
  using S = Stencil<radius, channels>;
  launch(convolve_tile_kernel<S>, S::launch_for("convolve_tile_kernel", input), S(narrow), input, output);
}

}  // namespace tuned_convolve

void convolve_tuned(const Run& run) {
  using namespace tuned_convolve;
  const NarrowConvolution& narrow = run.state<NarrowConvolutionCache>().of(run.parameters);
  const Pixels input = run.input.pixels();
  const MutablePixels output = run.outputs[0].mutable_pixels();
  const bool is_small = narrow.kernel.radius_x <= 1 && narrow.kernel.radius_y <= 1 && input.width > 1;
  if (!narrow.fits_32_bits) {
    Run textbook = run;
    textbook.cuda_block = {};
    convolve_shared(textbook);
  } else if (is_small && narrow.float_rounding && narrow.digits(8) == 1) {
    queue_convolve_3x3(narrow, *narrow.float_rounding, input, output);
  } else if (input.channels == 1) {
    queue_smallest_that_fits<1, 1, 2, 3, 5, 7>(narrow, input, output);
  } else {
    queue_smallest_that_fits<3, 2, 3, 5, 7>(narrow, input, output);
  }
}

}  // namespace ks::gpu
