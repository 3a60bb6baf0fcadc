// The cells of all levels are numbered in one run, and each bin, or each four features, has a plane of its
// own. Neighbouring threads therefore read neighbouring words at every step.
#include "core/operations/detect.h"

#include "core/learning/window_features.h"
#include "gpu/kernels.h"
#include "gpu/runtime/chunks.cuh"
#include "gpu/runtime/pixel_kernels.h"
#include "gpu/tuned/learning/levels.cuh"
#include "gpu/tuned/stages.h"

namespace ks::gpu {
namespace tuned_detect {

constexpr Size block{32, 8};
constexpr int threads = block.width * block.height;
constexpr Size tile{64, 32};  // px at most; a tile has whole cells
constexpr int tile_pitch = tile.width + 2;
constexpr int tile_rows = tile.height + 2;

using Octaves = std::array<Pixels, 20>;

// The detector and the pyramid, on the device.
struct Tables {
  const Level* levels;
  const int* first_tiles;  // of each level
  const std::uint8_t* pattern_bins;
  const int* weights;  // four in each word
  int count;           // of levels
};

__global__ void halve_kernel(Pixels larger, MutablePixels half) {
  const auto [x, y] = thread_position();
  if (half.contains(x, y)) half(x, y) = halved_at(larger, x, y);
}

__device__ void vote_tile(const WindowLayout& layout, Divisor cell, Size cells, const std::uint8_t* pixels,
                          const std::uint8_t* pattern_bins, int stride, int* sums) {
  for (int y = thread_in_block().y; y < cells.height * cell.value; y += block.height) {
    for (int x = thread_in_block().x; x < cells.width * cell.value; x += block.width) {
      const auto read = [&](int dx, int dy) -> int { return pixels[(y + 1 + dy) * tile_pitch + x + 1 + dx]; };
      int* histogram = sums + (cell.divide(y) * cells.width + cell.divide(x)) * stride;
      if (layout.lbp_bins() > 0)
        atomicAdd(histogram + layout.hog_bins() + pattern_bins[square_pattern(read)], 1);
      if (layout.hog_bins() == 0) continue;
      const SplitVote vote = split_vote(read(1, 0) - read(-1, 0), read(0, 1) - read(0, -1), layout.bins);
      atomicAdd(histogram + vote.bin, vote.weight);
      atomicAdd(histogram + (vote.bin + 1 == layout.bins ? 0 : vote.bin + 1), vote.next_weight);
    }
  }
}

// A block samples a tile of a level into shared memory, and counts its cells' histograms there.
__global__ void __launch_bounds__(threads)
    cells_kernel(Tables tables, const __grid_constant__ Octaves octaves, WindowLayout layout, Divisor cell,
                 Size per_tile, View<float> votes, View<std::uint16_t> counts) {
  __shared__ std::array<std::uint8_t, std::size_t{tile_pitch} * tile_rows> pixels;
  auto* sums = dynamic_shared<int>();
  const int index =
      last_starting_by(block_in_grid().x, tables.count, [&](int i) { return tables.first_tiles[i]; });
  const Level level = tables.levels[index];
  const int own_tile = block_in_grid().x - tables.first_tiles[index];
  const int across = divide_up(level.cells.width, per_tile.width);
  const int left = own_tile % across * per_tile.width;
  const int top = own_tile / across * per_tile.height;
  const Size cells{min(per_tile.width, level.cells.width - left),
                   min(per_tile.height, level.cells.height - top)};
  const int bins = layout.hog_bins() + layout.lbp_bins();
  const int stride = bins | 1;  // odd, so that the cells start in different banks

  const Sampling at = level.sampling.moved(left * cell.value - 1, top * cell.value - 1);
  const Pixels octave = octaves[at.octave];
  for (int i = thread_rank(); i < tile_pitch * (cells.height * cell.value + 2); i += threads)
    pixels[i] = static_cast<std::uint8_t>(sampled_at(octave, at, i % tile_pitch, i / tile_pitch));
  for (int i = thread_rank(); i < cells.width * cells.height * stride; i += threads) sums[i] = 0;
  __syncthreads();
  vote_tile(layout, cell, cells, pixels.data(), tables.pattern_bins, stride, sums);
  __syncthreads();

  for (int i = thread_in_block().x; i < cells.width * cells.height; i += block.width) {
    const int place = level.first_cell + (top + i / cells.width) * level.cells.width + left + i % cells.width;
    for (int bin = thread_in_block().y; bin < bins; bin += block.height) {
      const int sum = sums[i * stride + bin];
      if (bin < layout.hog_bins()) {
        votes(place, bin) = static_cast<float>(sum);
      } else {
        counts(place, bin - layout.hog_bins()) = static_cast<std::uint16_t>(sum);
      }
    }
  }
}

// A thread describes the block whose top left cell is its own.
__global__ void __launch_bounds__(threads)
    blocks_kernel(Tables tables, WindowLayout layout, Divisor bins, View<const float> votes,
                  View<const std::uint16_t> counts, View<std::uint32_t> words) {
  const int place = thread_position().x;
  if (place >= words.width) return;
  const Level& level =
      tables
          .levels[last_starting_by(place, tables.count, [&](int i) { return tables.levels[i].first_cell; })];
  const int pitch = level.cells.width;
  if (place - level.first_cell + pitch + 1 >= pitch * level.cells.height) return;
  std::uint32_t word = 0;
  const auto store = [&](int plane, int value) {
    word = word >> 8 | static_cast<std::uint32_t>(value) << 24;
    if (plane % 4 == 3) words.row(plane / 4)[place] = word;
  };
  const auto vote = [&](int i) {
    const int corner = bins.divide(i);
    return votes.row(i - corner * bins.value)[place + corner / 2 * pitch + corner % 2];
  };
  normalise_block(layout.hog_planes(), layout.cell, vote, store);
  for (int code = 0; code < layout.lbp_bins(); ++code) {
    const std::uint16_t* count = counts.row(code) + place;
    store(layout.hog_planes() + code,
          code_feature(count[0] + count[1] + count[pitch] + count[pitch + 1], layout.cell));
  }
}

// A thread scores a window, with the weights in the order of taps_of.
__global__ void __launch_bounds__(threads)
    score_kernel(Tables tables, WindowLayout layout, View<const std::uint32_t> words, float unit, float bias,
                 View<float> scores) {
  const int2 at = thread_position();
  if (!scores.contains(at.x, at.y)) return;
  const Level& level = level_of_row(tables.levels, tables.count, at.y);
  if (at.x >= level.windows.width || at.y - level.first_row >= level.windows.height) {
    scores(at.x, at.y) = no_score;
    return;
  }
  const int pitch = level.cells.width;
  const int corner = level.first_cell + (at.y - level.first_row) * pitch + at.x;
  const int* weight = tables.weights;
  int sum = 0;
  const auto add_blocks = [&](int stride, int first_word, int count) {
    for (int row = 0; row + 1 < layout.cells.height && count > 0; row += stride) {
      for (int column = 0; column + 1 < layout.cells.width; column += stride) {
        const std::uint32_t* features = words.row(first_word) + corner + row * pitch + column;
#pragma unroll 3
        for (int i = 0; i < count; ++i, features += words.pitch)
          sum = add_products(__ldg(features), __ldg(weight++), sum);
      }
    }
  };
  add_blocks(1, 0, layout.hog_planes() / 4);
  add_blocks(2, layout.hog_planes() / 4, layout.lbp_bins() / 4);
  scores(at.x, at.y) = window_score(sum, unit, bias);
}

__global__ void no_window_kernel(float* score) {
  *score = no_score;
}

Size cells_per_tile(const WindowLayout& layout) {
  return {tile.width / layout.cell, tile.height / layout.cell};
}

// The tables of the last run, which stay until the model or the pyramid changes.
struct KeptTables {
  ModelRef model;
  std::vector<Level> levels;
  std::vector<Buffer> buffers;
  Tables tables{};
  int tiles = 0;

  template <class T>
  const T* upload(std::span<const T> values) {
    BufferPool own = device_pool();  // the run's pool might tie up a picture-sized block
    const Buffer& buffer = buffers.emplace_back(take_array<T>(own, values.size()));
    copy_to_device(values.data(), buffer.row(0), values.size_bytes());
    return array_in<T>(buffer);
  }

  void update(const DetectParameters& detect, const Pyramid& pyramid) {
    if (model == detect.model && levels == pyramid.levels) return;
    *this = {};
    const Size per_tile = cells_per_tile(pyramid.layout);
    std::vector<int> first_tiles;
    for (const Level& level : pyramid.levels) {
      first_tiles.push_back(tiles);
      tiles += divide_up(level.cells.width, per_tile.width) * divide_up(level.cells.height, per_tile.height);
    }
    tables = {upload<Level>(pyramid.levels), upload<int>(first_tiles), upload<std::uint8_t>(pattern_bins()),
              reinterpret_cast<const int*>(upload<std::int8_t>(detect.detector()->weights)),
              static_cast<int>(pyramid.levels.size())};
    levels = pyramid.levels;
    model = detect.model;
  }
};

Size grid_over(const Shape& shape) {
  return {blocks_for(shape.width, block.width), blocks_for(shape.height, block.height)};
}

std::vector<Buffer> queue_octaves(const Buffer& input, int count, BufferPool& scratch) {
  std::vector<Buffer> octaves{input};
  if (input.shape().channels == 3) {
    octaves[0] = scratch.take({input.shape().width, input.shape().height});
    queue_grey(input.pixels(), octaves[0].mutable_pixels());
  }
  while (std::ssize(octaves) < count) {
    const Buffer half = scratch.take(halved_shape(octaves.back().shape()));
    launch(halve_kernel, {"halve_kernel", grid_over(half.shape()), block}, octaves.back().pixels(),
           half.mutable_pixels());
    octaves.push_back(half);
  }
  return octaves;
}

}  // namespace tuned_detect

void detect_tuned(const Run& run) {
  using namespace tuned_detect;
  const auto& detect = run.parameters.as<DetectParameters>();
  const Pyramid pyramid = detect.pyramid(run.input.shape().size());
  const Buffer& scores = run.outputs[Detections::scores_output];
  queue_clear(run.outputs[Detections::boxes_output]);
  queue_clear(run.outputs[Detections::windows_output]);
  if (pyramid.levels.empty())
    return launch(no_window_kernel, {"no_window_kernel", {1, 1}, {1, 1}}, scores.view<float>().data);
  auto& kept = run.state<KeptTables>();
  kept.update(detect, pyramid);

  const std::vector<Buffer> octaves = queue_octaves(run.input, pyramid.octaves(), run.scratch);
  Octaves views{};
  for (std::size_t i = 0; i < octaves.size(); ++i) views.at(i) = octaves[i].pixels();
  const WindowLayout& layout = pyramid.layout;
  const Buffer votes = run.scratch.take({pyramid.cells, std::max(layout.hog_bins(), 1), 1, ValueType::f32});
  const Buffer counts = run.scratch.take({pyramid.cells, std::max(layout.lbp_bins(), 1), 1, ValueType::u16});
  const Buffer words = run.scratch.take({pyramid.cells, layout.planes() / 4, 1, ValueType::u32});
  const Size per_tile = cells_per_tile(layout);
  const int shared_bytes =
      int{sizeof(int)} * per_tile.width * per_tile.height * ((layout.hog_bins() + layout.lbp_bins()) | 1);
  launch(cells_kernel, {"cells_kernel", {kept.tiles, 1}, block, shared_bytes}, kept.tables, views, layout,
         Divisor(layout.cell), per_tile, votes.view<float>(), counts.view<std::uint16_t>());
  launch(blocks_kernel, {"blocks_kernel", {blocks_for(pyramid.cells, threads), 1}, {threads, 1}}, kept.tables,
         layout, Divisor(layout.bins), votes.view<const float>(), counts.view<const std::uint16_t>(),
         words.view<std::uint32_t>());
  launch(score_kernel, {"score_kernel", grid_over(scores.shape()), block}, kept.tables, layout,
         words.view<const std::uint32_t>(), detect.detector()->unit, detect.detector()->bias,
         scores.view<float>());
  queue_suppression(pyramid, kept.tables.levels, static_cast<float>(detect.threshold), run.outputs,
                    run.scratch);
}

}  // namespace ks::gpu
