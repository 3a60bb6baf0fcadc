// Each thread walks four columns down one row of cells, and adds their votes to histograms of its own in
// shared memory: no atomics, no bank conflicts, and a fixed order. The block then adds up each cell.
#include "core/operations/hog_votes.h"
#include "gpu/kernels.h"
#include "gpu/runtime/chunks.cuh"
#include "gpu/tuned/stages.h"

namespace ks::gpu {
namespace tuned_hog_cells {

constexpr int threads = 64;
constexpr int columns = 4;

// A histogram has a slot more than it has bins, for the angles near 180 degrees that belong to bin 0.
//
// A slant is turned into a whole number that rises with the angle, by adding a float so large that it
// leaves no fraction. Each 2^16 of these hold at most one boundary, and have an entry in a table which,
// added to the number, carries the slot into its top byte.
constexpr float slant_scale = -0x1p21F;
constexpr float slant_offset = 0x1p23F + 0x1p21F + 16;
constexpr std::uint32_t float_2_to_23 = 0x4B000000;
constexpr int slot_table_size = 65;

std::vector<std::uint32_t> slot_table(const HogBins& bins) {
  std::vector<float> limits = slant_limits(bins);
  if (bins.binning == HogBinning::floor) limits.push_back(-0.999F);  // exactly 180 degrees
  std::vector<std::uint32_t> thresholds;
  thresholds.reserve(limits.size());
  for (const float limit : limits) {
    thresholds.push_back(static_cast<std::uint32_t>(fmaf(limit, slant_scale, slant_offset) - 0x1p23F));
  }
  std::vector<std::uint32_t> table(slot_table_size);
  for (std::uint32_t entry = 0; entry < slot_table_size; ++entry) {
    const auto next = std::ranges::lower_bound(thresholds, entry << 16);
    const auto passed = static_cast<std::uint32_t>(next - thresholds.begin());
    table[entry] = ((passed + 1) << 24) - (next == thresholds.end() ? 1U << 23 : *next) - float_2_to_23;
  }
  return table;
}

__device__ float approximate_reciprocal(float value) {
  float result = 0;
  asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(result) : "f"(value));
  return result;
}

__device__ float approximate_root(float value) {
  float result = 0;
  asm("sqrt.approx.ftz.f32 %0, %1;" : "=f"(result) : "f"(value));
  return result;
}

struct BySlant {
  const std::uint32_t* table;

  template <int slot_stride>
  __device__ void vote(float x, float y, float magnitude, float* histogram) const {
    const float turned_x = __uint_as_float(__float_as_uint(x) ^ (__float_as_uint(y) & 0x80000000));
    const float slant = turned_x * approximate_reciprocal(fmaxf(fabsf(x) + fabsf(y), 1));
    const std::uint32_t number = __float_as_uint(fmaf(slant, slant_scale, slant_offset));
    const std::uint32_t slot = (number + __ldg(table + __byte_perm(number, 0, 0x4442))) >> 24;
    histogram[std::size_t{slot} * slot_stride] += magnitude;
  }
};

struct BetweenBins {
  const float* quadrant_angles;
  int bins;

  template <int slot_stride>
  __device__ void vote(float x, float y, float magnitude, float* histogram) const {
    const float angle = __ldg(quadrant_angles + static_cast<int>(fmaf(fabsf(y), 256, fabsf(x))));
    const Vote split = linear_vote(magnitude, x * y < 0 ? 1 - angle : angle, bins);
    float* first = histogram + std::ptrdiff_t{split.bin} * slot_stride;
    first[0] += split.weight;
    first[slot_stride] += split.next_weight;
  }
};

using Quad = std::array<float, columns>;

__device__ Quad unpack(std::uint32_t word) {
  return {biased_float(word, 0), biased_float(word, 1), biased_float(word, 2), biased_float(word, 3)};
}

// `own_histograms` is 1 if a thread's columns all lie in one cell, and otherwise one for each column.
template <int own_histograms, class Binning>
__device__ void vote_down(Binning binning, Pixels input, int x, int top, int cell, float* histograms) {
  Quad has_neighbours;
#pragma unroll
  for (int i = 0; i < columns; ++i) has_neighbours[i] = x + i > 0 && x + i < input.width - 1 ? 1 : 0;
  const std::uint8_t* row = input.row(top) + x;
  Quad own = unpack(load<std::uint32_t>(row));
  // In the first and the last row, the rows above and below are the same one, and the gradient down is 0.
  Quad above = unpack(load<std::uint32_t>(top > 0 ? row - input.pitch : row + input.pitch));
#pragma unroll 4
  for (int y = top; y < top + cell; ++y, row += input.pitch) {
    const Quad below =
        unpack(load<std::uint32_t>(y < input.height - 1 ? row + input.pitch : row - input.pitch));
    const std::array<float, columns + 2> wide{
        biased_float(__ldg(row - 1), 0),      own[0], own[1], own[2], own[3],
        biased_float(__ldg(row + columns), 0)};
#pragma unroll
    for (int i = 0; i < columns; ++i) {
      const float across = (wide[i + 2] - wide[i]) * has_neighbours[i];
      const float down = below[i] - above[i];
      const int histogram = i % own_histograms * threads;
      binning.template vote<own_histograms * threads>(
          across, down, approximate_root(fmaf(across, across, down * down)), histograms + histogram);
    }
    above = own;
    own = below;
  }
}

template <int own_histograms, class Binning>
__global__ void __launch_bounds__(threads)
    cells_kernel(Binning binning, Pixels input, int cell, int cells_per_block, Divisor bins,
                 View<float> cells) {
  constexpr int slot_stride = own_histograms * threads;
  auto* histograms = dynamic_shared<float>();
  const int thread = thread_in_block().x;
  const int first_cell = block_in_grid().x * cells_per_block;
  const int cell_count = min(cells_per_block, cells.width - first_cell);
  const int skipped = first_cell * cell % columns;  // the columns loaded before the first cell

  for (int i = 0; i < (bins.value + 1) * own_histograms; ++i) histograms[i * threads + thread] = 0;
  if (thread * columns < skipped + cell_count * cell) {
    vote_down<own_histograms>(binning, input, first_cell * cell - skipped + thread * columns,
                              block_in_grid().y * cell, cell, histograms + thread);
  }
  __syncthreads();

  const float per_pixel = 1.0F / static_cast<float>(cell * cell);
  const int parts = cell * own_histograms / columns;
  float* values = &cells(first_cell, block_in_grid().y);
  for (int i = thread; i < cell_count * bins.value; i += threads) {
    const int index = bins.divide(i);
    const int bin = i - index * bins.value;
    float sum = 0;
    for (unsigned part = skipped + index * parts; part < skipped + (index + 1U) * parts; ++part) {
      const float* histogram = histograms + part % own_histograms * threads + part / own_histograms;
      sum += histogram[std::ptrdiff_t{bin} * slot_stride];
      if (bin == 0) sum += histogram[std::ptrdiff_t{bins.value} * slot_stride];
    }
    values[i] = sum * per_pixel;
  }
}

template <class Binning>
void queue_cells(Binning binning, const HogParameters& hog, Pixels input, View<float> cells) {
  const bool aligned = hog.cell % columns == 0;
  const int cells_per_block = (threads * columns - (aligned ? 0 : columns - 1)) / hog.cell;
  const std::size_t shared_bytes = sizeof(float) * (hog.bins + 1) * threads * (aligned ? 1 : columns);
  const auto kernel = aligned ? cells_kernel<1, Binning> : cells_kernel<columns, Binning>;
  const Size grid{blocks_for(cells.width, cells_per_block), cells.height};
  const Tiling tiling{1.0 * cells_per_block * hog.cell, 1.0 * hog.cell, grid, {1, 1}};
  launch(kernel, {"cells_kernel", grid, {threads, 1}, static_cast<int>(shared_bytes), tiling}, binning, input,
         hog.cell, cells_per_block, Divisor(hog.bins), cells);
}

// The table for the last run's bins, on the device.
struct KeptTable {
  int bins = 0;
  HogBinning binning = HogBinning::nearest;
  Buffer table;

  template <class T>
  void replace(const std::vector<T>& values, const HogParameters& hog) {
    BufferPool own = device_pool();  // the run's pool might tie up a picture-sized block
    const Buffer fresh = take_array<T>(own, values.size());
    copy_to_device(values.data(), fresh.row(0), values.size() * sizeof(T));
    bins = hog.bins;
    binning = hog.binning;
    table = fresh;
  }
};

}  // namespace tuned_hog_cells

void hog_tuned(const Run& run) {
  using namespace tuned_hog_cells;
  const auto& hog = run.parameters.as<HogParameters>();
  const auto cells = run.outputs[hog_cells].view<float>();
  auto& kept = run.state<KeptTable>();
  const bool stale = kept.bins != hog.bins || kept.binning != hog.binning;
  if (hog.binning == HogBinning::linear) {
    if (stale) kept.replace(quadrant_angles(), hog);
    queue_cells(BetweenBins{array_in<float>(kept.table), hog.bins}, hog, run.input.pixels(), cells);
  } else {
    if (stale) kept.replace(slot_table(hog_bins(hog.bins, hog.binning)), hog);
    queue_cells(BySlant{array_in<std::uint32_t>(kept.table)}, hog, run.input.pixels(), cells);
  }
  queue_hog_blocks(hog, cells.read_only(), run.outputs[hog_descriptor].view<float>());
}

}  // namespace ks::gpu
