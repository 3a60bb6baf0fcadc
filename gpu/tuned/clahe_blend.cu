// CLAHE's last step: each pixel looks its level up in the four tables around it, and blends them.
#include "gpu/runtime/chunks.cuh"
#include "gpu/tuned/stages.h"

namespace ks::gpu {
namespace tuned_clahe_blend {

constexpr int threads = grey_levels;  // so that thread i can look after level i
constexpr int quads = warp_size;      // of pixels, across a block

KS_HOST_DEVICE constexpr int rows_per_thread(int channels) {
  return channels == 1 ? 16 : 8;
}

// A byte's bits are those of a subnormal float, which is the byte times 2^-149. Shares are scaled to undo
// that, by powers of two and in two steps, so each product rounds as in blend_tables.
constexpr float across_scale = 0x1p100F;
constexpr float down_scale = 0x1p49F;

// The low bytes of four numbers.
__device__ std::uint32_t word_of(std::uint32_t first, std::uint32_t second, std::uint32_t third,
                                 std::uint32_t fourth) {
  return __byte_perm(__byte_perm(first, second, 0x40), __byte_perm(third, fourth, 0x40), 0x5410);
}

// The shares of a gap's two tiles, and where the gap's tables start.
struct alignas(16) Blend {
  float first;
  float second;
  int tables;

  __device__ static Blend of(TileGap at, float scale, int stride) {
    return {(1 - at.share) * scale, at.share * scale, at.gap * stride};
  }
  __device__ float operator()(float a, float b) const { return a * first + b * second; }
};

__device__ int blended_level(const std::uint32_t* packed, const Blend& across, const Blend& down, int level) {
  const Words<1> corners{packed[down.tables + across.tables + level]};
  const auto corner = [&](int index) { return __uint_as_float(byte_of(corners, index)); };
  // Scaling into the subnormals rounds to a whole number, and leaves it as the float's bits.
  return __float_as_int(down(across(corner(0), corner(1)), across(corner(2), corner(3))) * 0x1p-149F);
}

// Blends four pixels, and counts the new levels of the first `counted`.
template <int channels>
__device__ Words<channels> blend_quad(const Words<channels>& quad, const std::uint32_t* packed,
                                      const std::array<Blend, 4>& across, Blend down, int counted,
                                      std::uint32_t* counts) {
  Words<4 * channels> chunk{};
#pragma unroll
  for (int i = 0; i < channels; ++i) chunk[i] = quad[i];
  std::array<int, 4> afters;
  Words<4 * channels> values;
#pragma unroll
  for (int pixel = 0; pixel < 4; ++pixel) {
    const int before = static_cast<int>(grey_in<channels>(chunk, pixel));
    const int after = afters[pixel] = blended_level(packed, across[pixel], down, before);
#pragma unroll
    for (int byte = pixel * channels; byte < (pixel + 1) * channels; ++byte)
      values[byte] =
          channels == 1 ? after : with_gain(static_cast<int>(byte_of(chunk, byte)), after - before);
  }
#pragma unroll
  for (int pixel = 0; pixel < 4; ++pixel) {
    if (pixel < counted) atomicAdd(&counts[afters[pixel]], 1);
  }
  Words<channels> blended;
#pragma unroll
  for (int i = 0; i < channels; ++i)
    blended[i] = word_of(values[4 * i], values[4 * i + 1], values[4 * i + 2], values[4 * i + 3]);
  return blended;
}

// A thread takes four pixels of a run of rows. It works out few columns' shares, and a warp's pixels lie
// close together and so look up much the same levels.
template <int channels>
__global__ void __launch_bounds__(threads)
    blend_kernel(ClaheGrid grid, const std::uint32_t* packed, Pixels input, MutablePixels output,
                 View<std::uint32_t> histograms) {
  constexpr int rows = rows_per_thread(channels);
  constexpr int block_rows = threads / quads * rows;
  __shared__ std::uint32_t counts[grey_levels];
  __shared__ std::array<Blend, block_rows> downs;
  const int thread = thread_in_block().x;
  const int x = 4 * (block_in_grid().x * quads + thread % quads);
  const int first_row = thread / quads * rows;
  const int top = block_in_grid().y * block_rows + first_row;
  const int own_rows = x < input.width ? min(rows, input.height - top) : 0;
  const int pitch = static_cast<int>(input.pitch) / 4;
  const auto* source = reinterpret_cast<const std::uint32_t*>(&input(x, top));
  auto* target = reinterpret_cast<std::uint32_t*>(&output(x, top));
  std::array<Words<channels>, rows> words;
#pragma unroll
  for (int i = 0; i < rows * channels; ++i)
    words[i / channels][i % channels] =
        i / channels < own_rows ? __ldg(source + i / channels * pitch + i % channels) : 0;
  counts[thread] = 0;
  if (thread < block_rows) {
    const int y = min(block_in_grid().y * block_rows + thread, input.height - 1);
    downs[thread] = Blend::of(grid.down(y), down_scale, (grid.tiles + 1) * grey_levels);
  }
  std::array<Blend, 4> across;
#pragma unroll
  for (int i = 0; i < 4; ++i)
    across[i] = Blend::of(grid.across(min(x + i, input.width - 1)), across_scale, grey_levels);
  __syncthreads();
  wait_for_last_kernel();

  const auto blend_rows = [&](int row_count, int counted) {
#pragma unroll
    for (int i = 0; i < rows; ++i) {
      if (i < row_count)
        words[i] = blend_quad<channels>(words[i], packed, across, downs[first_row + i], counted, counts);
    }
#pragma unroll
    for (int i = 0; i < rows * channels; ++i) {
      if (i / channels < row_count)
        target[i / channels * pitch + i % channels] = words[i / channels][i % channels];
    }
  };
  // Constants spare the threads inside the picture every test.
  if (own_rows == rows && x + 4 <= input.width) {
    blend_rows(rows, 4);
  } else {
    blend_rows(own_rows, input.width - x);
  }
  __syncthreads();
  if (counts[thread] > 0) atomicAdd(&histograms(thread, 0, clahe_after), counts[thread]);
}

}  // namespace tuned_clahe_blend

void queue_clahe_blend(const ClaheGrid& grid, const std::uint32_t* packed, Pixels input, MutablePixels output,
                       View<std::uint32_t> histograms) {
  using namespace tuned_clahe_blend;
  const Size piece{4 * quads, threads / quads * rows_per_thread(input.channels)};
  const Size pieces{blocks_for(input.width, piece.width), blocks_for(input.height, piece.height)};
  launch_early(input.channels == 1 ? blend_kernel<1> : blend_kernel<3>,
               {"blend_kernel", pieces, {threads, 1}, 0, {1.0 * piece.width, 1.0 * piece.height, pieces}},
               grid, packed, input, output, histograms);
}

}  // namespace ks::gpu
