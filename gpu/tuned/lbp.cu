// LBP for any ring. The tile holds, for each pixel, the 2x2 pixels from there on in one word, so that a
// sample is one load from shared memory and two dot products.
#include "core/operations/lbp.h"
#include "gpu/kernels.h"
#include "gpu/runtime/chunks.cuh"
#include "gpu/tuned/stages.h"

namespace ks::gpu {
namespace tuned_lbp {

constexpr int tile_width = 64;
constexpr int rows_per_thread = 8;
constexpr int thread_rows = 4;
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
  std::array<QuadSample, LbpRing::max_samples> samples{};

  explicit QuadRing(const LbpRing& ring) : count(ring.count), margin(ring.margin), mapping(ring.mapping) {
    for (int i = 0; i < count; ++i) {
      const LbpSample& sample = ring.samples.at(i);
      const auto right = static_cast<std::uint32_t>(sample.right_share);
      const auto bottom = static_cast<std::uint32_t>(sample.bottom_share);
      samples.at(i) = {sample.top * tile_pitch + sample.left, (lbp_unit - right) | right << 16,
                       lbp_unit - bottom, bottom};
    }
  }
};

// The tile starts `halo_x` left of and `halo_y` above the corner.
__device__ void load_quads(Pixels input, int2 corner, int halo_x, int halo_y, std::uint32_t* tile) {
  const int word = thread_rank() % warp_size;
  if (4 * word >= tile_width + 2 * halo_x) return;
  const int x = corner.x - halo_x + 4 * word;
  const auto row_at = [&](int row) {
    return input.row(min(max(corner.y - halo_y + row, 0), input.height - 1)) + x;
  };
#pragma unroll 4
  for (int row = thread_rank() / warp_size; row < tile_height + 2 * halo_y;
       row += tile_width * thread_rows / warp_size) {
    const auto top = load<std::uint32_t>(row_at(row));
    const auto bottom = load<std::uint32_t>(row_at(row + 1));
    const std::uint32_t top_end = __funnelshift_r(top, load<std::uint32_t>(row_at(row) + 4), 24);
    const std::uint32_t bottom_end = __funnelshift_r(bottom, load<std::uint32_t>(row_at(row + 1) + 4), 24);
    const int start = row * tile_pitch + 4 * word;
    *reinterpret_cast<uint4*>(tile + start) =
        make_uint4(__byte_perm(top, bottom, 0x5410), __byte_perm(top, bottom, 0x6521),
                   __byte_perm(top, bottom, 0x7632), __byte_perm(top_end, bottom_end, 0x5410));
  }
}

template <class Code>
__global__ void __launch_bounds__(tile_width* thread_rows)
    lbp_kernel(const __grid_constant__ QuadRing ring, Pixels input, View<Code> codes) {
  auto* tile = dynamic_shared<std::uint32_t>();
  const int2 corner = make_int2(block_in_grid().x * tile_width, block_in_grid().y * tile_height);
  const int halo_x = round_up(ring.margin, 4);
  load_quads(input, corner, halo_x, ring.margin, tile);
  __syncthreads();

  const int first_row = thread_in_block().y * rows_per_thread;
  const int own = (ring.margin + first_row) * tile_pitch + halo_x + thread_in_block().x;
  Words<rows_per_thread> less_centre;
  Words<rows_per_thread> darker{};
#pragma unroll
  for (int row = 0; row < rows_per_thread; ++row) {
    less_centre[row] = 0 - (tile[own + row * tile_pitch] & 255) * lbp_unit * lbp_unit;
  }
  for (int i = ring.count - 1; i >= 0; --i) {
    const QuadSample sample = ring.samples[i];
#pragma unroll
    for (int row = 0; row < rows_per_thread; ++row) {
      const std::uint32_t quad = tile[own + sample.offset + row * tile_pitch];
      const std::uint32_t difference = __dp2a_lo(sample.across, quad, 0U) * sample.top_share +
                                       less_centre[row] +
                                       __dp2a_hi(sample.across, quad, 0U) * sample.bottom_share;
      darker[row] = __funnelshift_l(difference, darker[row], 1);
    }
  }

  const int x = corner.x + thread_in_block().x;
  const bool inner_column = x >= ring.margin && x < input.width - ring.margin;
#pragma unroll
  for (int row = 0; row < rows_per_thread; ++row) {
    const int y = corner.y + first_row + row;
    const bool inner = inner_column && y >= ring.margin && y < input.height - ring.margin;
    const std::uint32_t code = lbp_code(~darker[row] & all_bits(ring.count), ring.count, ring.mapping);
    if (x < input.width && y < input.height) codes.row(y)[x] = static_cast<Code>(inner ? code : 0);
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
  const int shared_bytes = int{sizeof(std::uint32_t)} * tile_pitch * (tile_height + 2 * ring.margin);
  const Launch shape{"lbp_kernel",
                     grid,
                     {tile_width, thread_rows},
                     shared_bytes,
                     {tile_width, tile_height, grid, {ring.margin, ring.margin}}};
  with_label_view(output,
                  [&]<class Code>(View<Code> codes) { launch(lbp_kernel<Code>, shape, ring, input, codes); });
}

void lbp_tuned(const Run& run) {
  queue_lbp(run.parameters.as<LbpParameters>(), run.input.pixels(), run.outputs[0]);
}

}  // namespace ks::gpu
