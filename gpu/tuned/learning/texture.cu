#include "core/operations/texture.h"

#include "core/learning/texture_features.h"
#include "gpu/kernels.h"
#include "gpu/runtime/grid.cuh"
#include "gpu/tuned/stages.h"

namespace ks::gpu {
namespace tuned_texture {

constexpr int threads = 64;

// The mirrored border is written out, so that a window needs no test of its place.
__global__ void pack_kernel(RingCodes codes, int reach, View<std::uint32_t> packed) {
  const auto [x, y] = thread_position();
  if (packed.contains(x, y)) packed(x, y) = packed_bins(codes, x - reach, y - reach);
}

__global__ void __launch_bounds__(threads)
    classify_kernel(View<const std::uint32_t> packed, int window, int strip, const TextureClass* classes,
                    int count, MutablePixels output) {
  __shared__ std::array<int, std::size_t{texture_bins} * threads> histograms;
  const int x = thread_position().x;
  if (x >= output.width) return;
  int* counts = &histograms[thread_in_block().x];
  for (int bin = 0; bin < texture_bins; ++bin) counts[bin * threads] = 0;
  // No other thread touches these counts. Atomics are used because the thread need not wait for them.
  const auto count_row = [&](int y, int change) {
    const std::uint32_t* row = packed.row(y) + x;
#pragma unroll 5
    for (int i = 0; i < window; ++i) {
      const std::uint32_t bins = __ldg(row + i);
#pragma unroll
      for (int ring = 0; ring < texture_rings; ++ring)
        atomicAdd(counts + (bins >> 8 * ring & 0xFF) * threads, change);
    }
  };
  const int top = block_in_grid().y * strip;
  for (int y = top; y < top + window - 1; ++y) count_row(y, 1);
  for (int y = top; y < min(top + strip, output.height); ++y) {
    count_row(y + window - 1, 1);
    std::array<int, texture_bins> roots;
#pragma unroll
    for (int bin = 0; bin < texture_bins; ++bin) roots[bin] = count_root(counts[bin * threads]);
    int highest = INT32_MIN;
    int label = 0;
    for (const TextureClass* each = classes; each < classes + count; ++each) {
      int score = each->bias;
#pragma unroll
      for (int bin = 0; bin < texture_bins; ++bin) score += roots[bin] * __ldg(&each->weights[bin]);
      if (score > highest) label = each->label;
      highest = max(highest, score);
    }
    output(x, y) = static_cast<std::uint8_t>(label);
    count_row(y, -1);
  }
}

// The last run's classes, on the device.
struct KeptClasses {
  ModelRef model;
  Buffer classes;
};

}  // namespace tuned_texture

void texture_tuned(const Run& run) {
  using namespace tuned_texture;
  const auto& texture = run.parameters.as<TextureParameters>();
  const TextureModel* model = texture.classes();
  if (model == nullptr) return queue_clear(run.outputs[0]);
  auto& kept = run.state<KeptClasses>();
  if (kept.model != texture.model) {
    BufferPool own = device_pool();  // the run's pool might tie up a picture-sized block
    if (!kept.classes) kept.classes = take_array<TextureClass>(own, TextureModel::max_classes);
    copy_to_device(model->classes.data(), kept.classes.row(0), model->classes.size() * sizeof(TextureClass));
    kept.model = texture.model;
  }

  const Pixels input = run.input.pixels();
  std::array<Buffer, texture_rings> codes;
  RingCodes views;
  for (int ring = 0; ring < texture_rings; ++ring) {
    codes[ring] = run.scratch.take(run.input.shape());
    queue_lbp(texture_ring(ring), input, codes[ring]);
    views[ring] = codes[ring].pixels();
  }
  const int reach = model->window / 2;
  const Buffer packed =
      run.scratch.take({input.width + 2 * reach, input.height + 2 * reach, 1, ValueType::u32});
  launch(
      pack_kernel,
      {"pack_kernel", {blocks_for(packed.shape().width, 32), blocks_for(packed.shape().height, 8)}, {32, 8}},
      views, reach, packed.view<std::uint32_t>());
  // A strip begins by counting a whole window, so it is short only where the GPU would otherwise idle.
  const int strip = std::clamp(input.width * input.height >> 17, 4, 64);
  const Size grid{blocks_for(input.width, threads), blocks_for(input.height, strip)};
  launch(classify_kernel,
         {"classify_kernel", grid, {threads, 1}, 0, {threads, 1.0 * strip, grid, {reach, reach}}},
         packed.view<const std::uint32_t>(), model->window, strip, array_in<TextureClass>(kept.classes),
         static_cast<int>(model->classes.size()), run.outputs[0].mutable_pixels());
}

}  // namespace ks::gpu
