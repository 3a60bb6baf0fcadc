// Each thread walks four columns down one row of cells, and adds their votes to histograms of its own in
// shared memory: no atomics, no bank conflicts, and a fixed order. The block then adds up each cell.
#include <bit>

#include "core/operations/hog_votes.h"
#include "gpu/kernels.h"
#include "gpu/runtime/chunks.cuh"
#include "gpu/tuned/stages.h"

namespace ks::gpu {
namespace tuned_hog_cells {

constexpr int threads = 64;
constexpr int columns = 4;
constexpr int resident_blocks = 16;  // few enough that a thread can hold all of its rows' loads

// A histogram has a slot more than it has bins, for the angles near 180 degrees that belong to bin 0.
//
// A slant is turned into a number that rises with the angle, by taking it from a float whose exponent it
// cannot change. Each 2^16 of these floats hold at most one boundary, and have an entry in a table which,
// added to the float's bits, carries the slot into the top byte.
constexpr float slant_offset = 5 + 0x1p-17F;
constexpr std::uint32_t lowest_number = 0x40800000;  // the bits of 4
constexpr int first_entry = lowest_number >> 16 & 0xFF;
constexpr int slot_table_size = 65;

std::vector<std::uint32_t> slot_table(const HogBins& bins) {
  std::vector<float> limits = slant_limits(bins);
  if (bins.binning == HogBinning::floor) limits.push_back(-0.999F);  // exactly 180 degrees
  std::vector<std::uint32_t> thresholds;
  thresholds.reserve(limits.size());
  for (const float limit : limits)
    thresholds.push_back(std::bit_cast<std::uint32_t>(slant_offset - limit) - lowest_number);
  std::vector<std::uint32_t> table(slot_table_size);
  for (std::uint32_t entry = 0; entry < slot_table_size; ++entry) {
    const auto next = std::ranges::lower_bound(thresholds, entry << 16);
    const auto passed = static_cast<std::uint32_t>(next - thresholds.begin());
    table[entry] = ((passed + 1) << 24) - (next == thresholds.end() ? 1U << 23 : *next) - lowest_number;
  }
  return table;
}

__device__ float approximate_reciprocal(float value) {
  float result = 0;
  asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(result) : "f"(value));
  return result;
}

// `slots` has a row of `threads` sums for each slot, and a thread votes in its own column.
struct BySlant {
  const std::uint32_t* table;

  __device__ void vote(float x, float y, float magnitude, float* slots) const {
    const float turned_x = __uint_as_float(__float_as_uint(x) ^ (__float_as_uint(y) & 0x80000000));
    const std::uint32_t number =
        __float_as_uint(fmaf(-turned_x, approximate_reciprocal(fmaxf(fabsf(x) + fabsf(y), 1)), slant_offset));
    const std::uint32_t carried = number + __ldg(table - first_entry + __byte_perm(number, 0, 0x4442));
    // A row is 256 bytes, so the slot and the thread are the two bytes of an offset.
    static_assert(threads * sizeof(float) == 256);
    const std::uint32_t offset = __byte_perm(carried, threadIdx.x * sizeof(float), 0x5534);
    *reinterpret_cast<float*>(reinterpret_cast<char*>(slots) + offset) += magnitude;
  }
};

struct BetweenBins {
  const float* quadrant_angles;
  int bins;

  __device__ void vote(float x, float y, float magnitude, float* slots) const {
    const float angle = __ldg(quadrant_angles + static_cast<int>(fmaf(fabsf(y), 256, fabsf(x))));
    const Vote split = linear_vote(magnitude, x * y < 0 ? 1 - angle : angle, bins);
    float* first = slots + (split.bin * threads + thread_in_block().x);
    first[0] += split.weight;
    first[threads] += split.next_weight;
  }
};

using Quad = std::array<float, columns>;

__device__ Quad unpack(std::uint32_t word) {
  return {biased_float(word, 0), biased_float(word, 1), biased_float(word, 2), biased_float(word, 3)};
}

// How a block's threads share the cells. If `aligned`, a thread's columns all lie in one cell and share a
// histogram; otherwise each has its own. Fixed sizes let the compiler unroll everything.
template <bool aligned, int fixed_cell = 0, int fixed_bins = 0>
struct Layout {
  static constexpr bool is_fixed = fixed_cell > 0;
  static constexpr int own_histograms = aligned ? 1 : columns;
  static constexpr int batch = is_fixed ? fixed_cell : (aligned ? columns : 1);  // rows loaded at once
  static constexpr int most_values = 2560;  // of a block's cells, to stay within 48 KB of shared memory

  int given_cell;
  int given_bins;
  Divisor given_count;

  explicit Layout(const HogParameters& hog)
      : given_cell(hog.cell),
        given_bins(hog.bins),
        given_count(
            std::min((threads * columns - (aligned ? 0 : columns - 1)) / hog.cell, most_values / hog.bins)) {}

  KS_HOST_DEVICE int cell() const { return is_fixed ? fixed_cell : given_cell; }
  KS_HOST_DEVICE int bins() const { return fixed_bins > 0 ? fixed_bins : given_bins; }
  KS_HOST_DEVICE int cells_per_block() const {
    return is_fixed ? threads * columns / cell() : given_count.value;
  }
  __device__ int bin_of(int item) const {
    return is_fixed ? static_cast<int>(static_cast<unsigned>(item) / cells_per_block())
                    : given_count.divide(item);
  }
  KS_HOST_DEVICE int histogram_size() const { return (bins() + 1) * threads; }
};

template <class L, class Binning>
__device__ void vote_down(const L& layout, Binning binning, Pixels input, int x, int top, float* histograms) {
  Quad has_neighbours;
#pragma unroll
  for (int i = 0; i < columns; ++i) {
    // An aligned thread can have the picture's last column only as its own last.
    const bool may_be_last = L::own_histograms > 1 || i == columns - 1;
    has_neighbours[i] = (i == 0 && x == 0) || (may_be_last && x + i == input.width - 1) ? 0 : 1;
  }
  const std::ptrdiff_t pitch = input.pitch;
  const std::uint8_t* row = input.row(top) + x;
  Quad own = unpack(load<std::uint32_t>(row));
  // In the first and the last row, the rows above and below are the same one, and the gradient down is 0.
  Quad above = unpack(load<std::uint32_t>(row + (top > 0 ? -pitch : pitch)));
#pragma unroll(L::batch == 1 ? 4 : 1)
  for (int y = top; y < top + layout.cell(); y += L::batch) {
    std::array<Words<3>, L::batch> loaded;
#pragma unroll
    for (int i = 0; i < L::batch; ++i, row += pitch) {
      const bool is_last = i == L::batch - 1 && y + i == input.height - 1;
      loaded[i] = {__ldg(row - 1), load<std::uint32_t>(row + (is_last ? -pitch : pitch)),
                   __ldg(row + columns)};
    }
#pragma unroll
    for (const auto& [before, next_row, after] : loaded) {
      const Quad below = unpack(next_row);
      const std::array<float, columns + 2> wide{biased_float(before, 0), own[0], own[1], own[2], own[3],
                                                biased_float(after, 0)};
#pragma unroll
      for (int i = 0; i < columns; ++i) {
        const float across = (wide[i + 2] - wide[i]) * has_neighbours[i];
        const float down = below[i] - above[i];
        binning.vote(across, down, approximate_root(fmaf(across, across, down * down)),
                     histograms + i % L::own_histograms * layout.histogram_size());
      }
      above = own;
      own = below;
    }
  }
}

// Deals `count` items out to the block's threads.
template <class L, class Use>
__device__ void share_out(int count, const Use& use) {
#pragma unroll(L::is_fixed ? 8 : 1)
  for (int first = 0; first < count; first += threads) {
    if (first + threads <= count || first + thread_in_block().x < count) use(first + thread_in_block().x);
  }
}

template <class L, class Binning>
__global__ void __launch_bounds__(threads, resident_blocks)
    cells_kernel(L layout, Binning binning, Pixels input, View<float> cells) {
  auto* histograms = dynamic_shared<float>();
  float* sums = histograms + L::own_histograms * layout.histogram_size();
  const int thread = thread_in_block().x;
  const int first_cell = block_in_grid().x * layout.cells_per_block();
  const int cell_count = min(layout.cells_per_block(), cells.width - first_cell);
  // The columns that are loaded before the first cell.
  const int skipped = L::own_histograms > 1 ? first_cell * layout.cell() % columns : 0;

  share_out<L>(L::own_histograms * layout.histogram_size() / 4,
               [](int i) { dynamic_shared<float4>()[i] = {}; });
  __syncthreads();
  if (thread * columns < skipped + cell_count * layout.cell()) {
    vote_down(layout, binning, input, first_cell * layout.cell() - skipped + thread * columns,
              block_in_grid().y * layout.cell(), histograms);
  }
#pragma unroll
  for (int i = 0; i < L::own_histograms; ++i) {
    float* own = histograms + (i * layout.histogram_size() + thread);
    own[0] += own[layout.bins() * threads];
  }
  let_next_kernel_begin();
  __syncthreads();

  // A cell's bins share a bank, so a warp sums one bin of many cells, and `sums` turns them into memory's
  // order.
  const float per_pixel = 1.0F / static_cast<float>(layout.cell() * layout.cell());
  const int parts = layout.cell() * L::own_histograms / columns;
  share_out<L>(layout.cells_per_block() * layout.bins(), [&](int i) {
    const int bin = layout.bin_of(i);
    const int index = i - bin * layout.cells_per_block();
    float sum = 0;
    for (int part = 0; part < parts; ++part) {
      const unsigned column = skipped + index * parts + part;
      sum += histograms[column % L::own_histograms * layout.histogram_size() + bin * threads +
                        column / L::own_histograms];
    }
    sums[index * layout.bins() + bin] = sum * per_pixel;
  });
  __syncthreads();
  float* values = &cells(first_cell, block_in_grid().y);
  share_out<L>(layout.cells_per_block() * layout.bins(), [&](int i) {
    if (i < cell_count * layout.bins()) values[i] = sums[i];
  });
}

template <class Binning>
void queue_cells(Binning binning, const HogParameters& hog, Pixels input, View<float> cells) {
  const auto queue = [&]<class L>(const L& layout) {
    const int floats = L::own_histograms * layout.histogram_size() + layout.cells_per_block() * hog.bins;
    const Size grid{blocks_for(cells.width, layout.cells_per_block()), cells.height};
    const Tiling tiling{1.0 * layout.cells_per_block() * hog.cell, 1.0 * hog.cell, grid, {1, 1}};
    launch(cells_kernel<L, Binning>,
           {"cells_kernel", grid, {threads, 1}, floats * int{sizeof(float)}, tiling}, layout, binning, input,
           cells);
  };
  if (hog.cell == 8 && hog.bins == 9) return queue(Layout<true, 8, 9>(hog));
  if (hog.cell % columns == 0) return queue(Layout<true>(hog));
  queue(Layout<false>(hog));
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
