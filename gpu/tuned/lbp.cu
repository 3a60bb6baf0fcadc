// LBP for any ring. The tile holds, for each pixel, the 2x2 pixels from there on in one word. A thread takes
// a run of rows, so that one dot product interpolates along a row for the sample above it and the one below.
#include "core/operations/lbp.h"
#include "gpu/kernels.h"
#include "gpu/runtime/chunks.cuh"
#include "gpu/tuned/stages.h"

namespace ks::gpu {
namespace tuned_lbp {

constexpr int tile_width = 64;
constexpr int rows_per_thread = 16;
constexpr int thread_rows = 2;
constexpr int threads = tile_width * thread_rows;
constexpr int tile_height = thread_rows * rows_per_thread;
constexpr int tile_pitch = tile_width + 2 * LbpRing::max_radius;

struct QuadSample {
  int offset;            // in the tile
  std::uint32_t across;  // the weights of the left and the right pixel
  std::uint32_t top_share;
  std::uint32_t bottom_share;
};

struct QuadRing {
  int count;
  int margin;
  LbpMapping mapping;
  int halo_x;        // the margin, up to a whole word
  Divisor words;     // of pixels in a row of the tile
  int rows_to_load;  // by each thread
  std::array<QuadSample, LbpRing::max_samples> samples{};

  explicit QuadRing(const LbpRing& ring)
      : count(ring.count),
        margin(ring.margin),
        mapping(ring.mapping),
        halo_x(round_up(margin, 4)),
        words((tile_width + 2 * halo_x) / 4),
        rows_to_load(divide_up(tile_rows(), threads / words.value)) {
    for (int i = 0; i < count; ++i) {
      const LbpSample& sample = ring.samples.at(i);
      const auto right = static_cast<std::uint32_t>(sample.right_share);
      const auto bottom = static_cast<std::uint32_t>(sample.bottom_share);
      samples.at(i) = {sample.top * tile_pitch + sample.left, (lbp_unit - right) | right << 16,
                       lbp_unit - bottom, bottom};
    }
  }

  // Quads are read in even rows, which can lie one past the margin on either side.
  KS_HOST_DEVICE int halo_y() const { return margin + 1; }
  KS_HOST_DEVICE int tile_rows() const { return tile_height + 2 * halo_y(); }
};

// A thread walks a word of pixels down a few rows.
__device__ void load_quads(const QuadRing& ring, Pixels input, int2 corner, std::uint32_t* tile) {
  constexpr int batch = 6;
  const int group = ring.words.divide(thread_rank());
  const int word = thread_rank() - group * ring.words.value;
  const std::uint8_t* column = input.data + corner.x - ring.halo_x + 4 * word;
  const int end = min((group + 1) * ring.rows_to_load, ring.tile_rows());
  for (int first = group * ring.rows_to_load; first < end; first += batch) {
    Words<batch + 1> starts;
    Words<batch + 1> ends;
#pragma unroll
    for (int i = 0; i <= batch; ++i) {
      const int y = min(max(corner.y - ring.halo_y() + first + i, 0), input.height - 1);
      const std::uint8_t* bytes = column + static_cast<std::ptrdiff_t>(y) * static_cast<int>(input.pitch);
      starts[i] = load<std::uint32_t>(bytes);
      ends[i] = __funnelshift_r(starts[i], load<std::uint32_t>(bytes + 4), 24);
    }
    auto* quads = reinterpret_cast<uint4*>(tile + first * tile_pitch) + word;
#pragma unroll
    for (int i = 0; i < batch; ++i) {
      if (first + i >= end) continue;
      quads[i * tile_pitch / 4] = make_uint4(
          __byte_perm(starts[i], starts[i + 1], 0x5410), __byte_perm(starts[i], starts[i + 1], 0x6521),
          __byte_perm(starts[i], starts[i + 1], 0x7632), __byte_perm(ends[i], ends[i + 1], 0x5410));
    }
  }
}

using Column = Words<rows_per_thread>;

// The sum along a row of a sample's two pixels, `row` rows below the first.
__device__ std::uint32_t along_row(const std::uint32_t* quads, std::uint32_t across, int row) {
  const std::uint32_t quad = quads[(row & ~1) * tile_pitch];
  return (row & 1) == 0 ? __dp2a_lo(across, quad, 0U) : __dp2a_hi(across, quad, 0U);
}

__device__ std::uint32_t less_centre_of(const std::uint32_t* own, int row) {
  return along_row(own, lbp_unit, row) * (0U - lbp_unit);
}

// Each of these shifts a bit for each sample into a thread's patterns, which is set if the sample is darker.
struct AnyRing {
  static constexpr int resident_blocks = 8;

  __device__ static void compare(const QuadRing& ring, const std::uint32_t* own, Column& darker) {
    Column less_centre;
#pragma unroll
    for (int row = 0; row < rows_per_thread; ++row) less_centre[row] = less_centre_of(own, row);
#pragma unroll 2
    for (int i = ring.count - 1; i >= 0; --i) {
      const QuadSample sample = ring.samples[i];
#pragma unroll
      for (int row = 0; row < rows_per_thread; ++row) {
        const std::uint32_t difference =
            along_row(own + sample.offset, sample.across, row + 1) * sample.bottom_share +
            (along_row(own + sample.offset, sample.across, row) * sample.top_share + less_centre[row]);
        darker[row] = __funnelshift_l(difference, darker[row], 1);
      }
    }
  }
};

// A ring that the compiler knows, so that samples above each other share their loads and dot products.
// `quarter` is the x of the samples from the east to the north, in 1/lbp_unit.
template <int... quarter>
struct KnownRing {
  static constexpr int steps = sizeof...(quarter) - 1;
  static constexpr int count = 4 * steps;
  static constexpr int resident_blocks = count <= 16 ? 5 : 4;  // more would spill registers

  KS_HOST_DEVICE static constexpr int x_of(int sample) {
    constexpr std::array<int, steps + 1> xs{quarter...};
    const int from_east = std::min(sample % count, count - sample % count);
    return from_east <= steps ? xs[from_east] : -xs[2 * steps - from_east];
  }

  static bool is(const LbpParameters& lbp) {
    return lbp.samples == count && lbp.radius * lbp_unit == x_of(0);
  }

  __device__ static void compare(const QuadRing& /*ring*/, const std::uint32_t* own, Column& darker) {
    constexpr int shift = std::countr_zero(unsigned{lbp_unit});
#pragma unroll
    for (int row = 0; row < rows_per_thread; ++row) {
      const std::uint32_t less_centre = less_centre_of(own, row);
#pragma unroll
      for (int i = count - 1; i >= 0; --i) {
        const int x = x_of(i);
        const int y = x_of(i + steps);
        const std::uint32_t right = x & (lbp_unit - 1);
        const std::uint32_t bottom = y & (lbp_unit - 1);
        const auto sum = [&](int below) {
          return along_row(own + (x >> shift), (lbp_unit - right) | right << 16, row + (y >> shift) + below);
        };
        std::uint32_t difference = sum(0) * (lbp_unit - bottom) + less_centre;
        if (bottom != 0) difference += sum(1) * bottom;
        darker[row] = __funnelshift_l(difference, darker[row], 1);
      }
    }
  }
};

using Ring2x16 = KnownRing<4096, 3784, 2896, 1567, 0>;
using Ring3x24 = KnownRing<6144, 5935, 5321, 4344, 3072, 1590, 0>;

template <LbpMapping mapping>
__device__ void map_patterns(int count, Column& patterns) {
#pragma unroll
  for (std::uint32_t& pattern : patterns) pattern = lbp_code(pattern, count, mapping);
}

template <class Code, class Ring>
__global__ void __launch_bounds__(threads, Ring::resident_blocks)
    lbp_kernel(const __grid_constant__ QuadRing ring, Pixels input, View<Code> codes) {
  auto* tile = dynamic_shared<std::uint32_t>();
  const int2 corner = make_int2(block_in_grid().x * tile_width, block_in_grid().y * tile_height);
  load_quads(ring, input, corner, tile);
  __syncthreads();

  const int first_row = thread_in_block().y * rows_per_thread;
  const std::uint32_t* own =
      tile + (ring.halo_y() + first_row) * tile_pitch + ring.halo_x + thread_in_block().x;
  Column patterns{};
  Ring::compare(ring, own, patterns);

#pragma unroll
  for (std::uint32_t& pattern : patterns) pattern = ~pattern & all_bits(ring.count);
  if (ring.mapping == LbpMapping::ror) map_patterns<LbpMapping::ror>(ring.count, patterns);
  if (ring.mapping == LbpMapping::uniform) map_patterns<LbpMapping::uniform>(ring.count, patterns);
  if (ring.mapping == LbpMapping::nri_uniform) map_patterns<LbpMapping::nri_uniform>(ring.count, patterns);

  const int x = corner.x + thread_in_block().x;
  const int top = corner.y + first_row;
  const bool inner_column = x >= ring.margin && x < input.width - ring.margin;
  // A row's padding has room for a whole tile.
  Code* code = codes.row(top) + x;
  if (inner_column && top >= ring.margin && top + rows_per_thread <= input.height - ring.margin) {
#pragma unroll
    for (int row = 0; row < rows_per_thread; ++row)
      code[row * static_cast<int>(codes.pitch)] = static_cast<Code>(patterns[row]);
    return;
  }
#pragma unroll
  for (int row = 0; row < rows_per_thread; ++row, code += codes.pitch) {
    const bool inner = inner_column && top + row >= ring.margin && top + row < input.height - ring.margin;
    if (top + row < input.height) *code = static_cast<Code>(inner ? patterns[row] : 0);
  }
}

}  // namespace tuned_lbp

void queue_lbp(const LbpParameters& lbp, Pixels input, const Buffer& output) {
  using namespace tuned_lbp;
  if (lbp.radius == 1 && lbp.samples == 8) {
    queue_lbp_3x3(lbp.mapping, input, output.mutable_pixels());
    return;
  }
  const QuadRing ring(lbp_ring(lbp));
  const Size grid{blocks_for(input.width, tile_width), blocks_for(input.height, tile_height)};
  const int shared_bytes = int{sizeof(std::uint32_t)} * tile_pitch * ring.tile_rows();
  const Launch shape{"lbp_kernel",
                     grid,
                     {tile_width, thread_rows},
                     shared_bytes,
                     {tile_width, tile_height, grid, {ring.margin, ring.margin}}};
  with_label_view(output, [&]<class Code>(View<Code> codes) {
    auto kernel = lbp_kernel<Code, AnyRing>;
    if (Ring2x16::is(lbp)) kernel = lbp_kernel<Code, Ring2x16>;
    if (Ring3x24::is(lbp)) kernel = lbp_kernel<Code, Ring3x24>;
    launch(kernel, shape, ring, input, codes);
  });
}

void lbp_tuned(const Run& run) {
  queue_lbp(run.parameters.as<LbpParameters>(), run.input.pixels(), run.outputs[0]);
}

}  // namespace ks::gpu
