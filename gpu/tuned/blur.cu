// Both passes on a tile in shared memory, with dot-product instructions: four taps at once across (dp4a),
// and two at once down (dp2a). A row of RGB is treated as bytes, with two zeros between the taps.
#include "core/operations/blur.h"
#include "gpu/kernels.h"
#include "gpu/tuned/byte_tile.cuh"
#include "gpu/tuned/stages.h"

namespace ks::gpu {
namespace tuned_blur {

using namespace byte_tile;

// The kernel is compiled for a few even radii. A smaller one is padded with taps of zero.
template <int radius_, int channels_>
struct Layout : TileShape<radius_, channels_> {
  using Base = TileShape<radius_, channels_>;
  using Base::channels;
  using Base::radius;
  using Base::reach_words;
  using Base::row_bytes;
  // Two rows of pixels are overwritten in place by their sums, interleaved.
  static constexpr int pair_bytes = std::max(2 * row_bytes, 4 * tile_width);

  // For each byte of an output word, its weights for each word in reach.
  std::array<Words<2 * reach_words + 1>, 4> across{};
  // For each pair of rows in reach: its weights for an even output row, and then for an odd one.
  Words<radius + 1> down{};

  explicit Layout(const BlurTaps& taps) {
    for (int byte = 0; byte < 4; ++byte) {
      for (int k = -taps.radius; k <= taps.radius; ++k) {
        const int place = 4 * reach_words + byte + k * channels;
        across[byte][place / 4] |= static_cast<std::uint32_t>(taps.at(k)) << (8 * (place % 4));
      }
    }
    for (int pair = 0; pair <= radius; ++pair) {
      const auto tap = [&](int k) {
        return static_cast<std::uint32_t>(taps.at_or_zero(2 * pair - radius + k));
      };
      down[pair] = tap(0) | tap(1) << 8 | tap(-1) << 16 | tap(0) << 24;
    }
  }

  __device__ static int row_start(int row) { return row / 2 * pair_bytes + row % 2 * row_bytes; }
};

template <class L>
__device__ Words<4> sum_across(const L& layout, const std::uint8_t* row, int lane) {
  const std::uint32_t* words = reinterpret_cast<const std::uint32_t*>(row + L::halo) + lane;
  Words<4> sums{};
#pragma unroll
  for (int word = -L::reach_words; word <= L::reach_words; ++word) {
    const std::uint32_t pixels = words[word];
#pragma unroll
    for (int byte = 0; byte < 4; ++byte) {
      if (4 * word - byte > L::reach || 4 * word + 3 - byte < -L::reach) continue;
      sums[byte] = __dp4a(pixels, layout.across[byte][word + L::reach_words], sums[byte]);
    }
  }
  return sums;
}

template <class L>
__device__ void sum_down(const L& layout, const std::uint8_t* first_pair, int lane,
                         std::array<Words<4>, rows_per_thread>& sums) {
#pragma unroll
  for (int pair = 0; pair < L::radius + rows_per_thread / 2; ++pair, first_pair += L::pair_bytes) {
    const uint4 loaded = reinterpret_cast<const uint4*>(first_pair)[lane];
    const Words<4> columns{loaded.x, loaded.y, loaded.z, loaded.w};
#pragma unroll
    for (int row = 0; row < rows_per_thread; row += 2) {
      const int tap = pair - row / 2;
      if (tap < 0 || tap > L::radius) continue;
#pragma unroll
      for (int byte = 0; byte < 4; ++byte) {
        sums[row][byte] = __dp2a_lo(columns[byte], layout.down[tap], tap == 0 ? 32768U : sums[row][byte]);
        sums[row + 1][byte] =
            __dp2a_hi(columns[byte], layout.down[tap], tap == 0 ? 32768U : sums[row + 1][byte]);
      }
    }
  }
}

template <class L>
__global__ void __launch_bounds__(threads)
    blur_kernel(const __grid_constant__ L layout, Pixels input, MutablePixels output) {
  __shared__ uint4 shared[L::rows / 2 * L::pair_bytes / chunk_size];
  auto* tile = reinterpret_cast<std::uint8_t*>(shared);
  const int2 corner = make_int2(block_in_grid().x * tile_width, block_in_grid().y * tile_height);
  const int lane = thread_in_block().x % warp_size;
  const int warp = thread_in_block().x / warp_size;

  load_pixels<L>(input, corner, tile);
  mirror_row_ends<L>(input, corner, tile);

  for (int row = 2 * warp; row < L::rows; row += 2 * warps) {
    std::uint8_t* pair = tile + L::row_start(row);
    const Words<4> upper = sum_across(layout, pair, lane);
    const Words<4> lower = sum_across(layout, pair + L::row_bytes, lane);
    const auto both = [&](int byte) { return __byte_perm(upper[byte], lower[byte], 0x5410); };
    __syncwarp();
    reinterpret_cast<uint4*>(pair)[lane] = make_uint4(both(0), both(1), both(2), both(3));
  }
  __syncthreads();

  std::array<Words<4>, rows_per_thread> sums;
  sum_down(layout, tile + L::row_start(warp * rows_per_thread), lane, sums);
  const int x = corner.x + 4 * lane;
  if (x >= input.width * L::channels) return;
#pragma unroll
  for (int row = 0; row < rows_per_thread; ++row) {
    const int y = corner.y + warp * rows_per_thread + row;
    const std::uint32_t word = __byte_perm(__byte_perm(sums[row][0], sums[row][1], 0x62),
                                           __byte_perm(sums[row][2], sums[row][3], 0x62), 0x5410);
    if (y < output.height) *reinterpret_cast<std::uint32_t*>(output.row(y) + x) = word;
  }
}

template <int channels, int radius, int... larger>
void queue_smallest_that_fits(const BlurTaps& taps, Pixels input, MutablePixels output) {
  if constexpr (sizeof...(larger) > 0) {
    if (taps.radius > radius) {
      queue_smallest_that_fits<channels, larger...>(taps, input, output);
      return;
    }
  }
  using L = Layout<radius, channels>;
  launch(blur_kernel<L>, L::launch_for("blur_kernel", input), L(taps), input, output);
}

template <int channels>
void queue_blur(const BlurTaps& taps, Pixels input, MutablePixels output) {
  queue_smallest_that_fits<channels, 2, 4, 8, 12, 16, 24, 32>(taps, input, output);
}

}  // namespace tuned_blur

void blur_tuned(const Run& run) {
  using namespace tuned_blur;
  const BlurTaps taps = trimmed(blur_taps(run.parameters.as<BlurParameters>()));
  const Pixels input = run.input.pixels();
  const MutablePixels output = run.outputs[0].mutable_pixels();
  if (taps.radius == 0) {
    queue_copy(run.input, run.outputs[0]);  // the single tap, 256, would not fit a byte
  } else if (taps.radius == 1 && taps.at(1) == 64 && input.width > 1) {
    queue_blur_3x3(input, output);
  } else {
    (input.channels == 1 ? queue_blur<1> : queue_blur<3>)(taps, input, output);
  }
}

}  // namespace ks::gpu
