#include "core/operations/texture.h"

#include "cpu/bands.h"
#include "cpu/kernels.h"
#include "cpu/simd/stages.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/simd/texture.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ks::cpu::HWY_NAMESPACE {
namespace {

// The bins of a histogram, rounded up to whole vectors.
constexpr int slots = round_up<int>(texture_bins, hn::MaxLanes(Ints()));
using Slots = std::array<std::int32_t, slots>;

void classify_row(const TextureModel& model, std::span<const Slots> weights, Pixels columns, int width,
                  std::uint8_t* classes) {
  const Ints ints;
  const Floats floats;
  HWY_ALIGN Slots counts{};
  HWY_ALIGN Slots roots{};
  for (int x = 0; x < model.window - 1; ++x) {
    for (int bin = 0; bin < slots; ++bin) counts[bin] += columns(x, 0, bin);
  }
  for (int x = 0; x < width; ++x) {
    for (int i = 0; i < slots; i += lanes(ints)) {
      const auto count =
          hn::Add(hn::Load(ints, &counts[i]), load_widened(ints, &columns(x + model.window - 1, 0, i)));
      hn::Store(hn::Sub(count, load_widened(ints, &columns(x, 0, i))), ints, &counts[i]);
      const auto root = hn::Sqrt(hn::Mul(hn::ConvertTo(floats, count), hn::Set(floats, root_scale)));
      hn::Store(hn::ConvertTo(ints, hn::Add(root, hn::Set(floats, 0.5F))), ints, &roots[i]);
    }
    int highest = INT32_MIN;
    int label = 0;
    for (std::size_t each = 0; each < weights.size(); ++each) {
      auto sum = hn::Zero(ints);
      for (int i = 0; i < slots; i += lanes(ints))
        sum = hn::Add(sum, hn::Mul(hn::Load(ints, &roots[i]), hn::LoadU(ints, &weights[each][i])));
      const int score = hn::GetLane(hn::SumOfLanes(ints, sum)) + model.classes[each].bias;
      label = score > highest ? model.classes[each].label : label;
      highest = std::max(highest, score);
    }
    classes[x] = static_cast<std::uint8_t>(label);
  }
}

void classify_band(const TextureModel& model, const RingCodes& codes, MutablePixels classes, int begin,
                   int end, const Run& run) {
  std::vector<Slots> weights(model.classes.size());
  for (std::size_t i = 0; i < weights.size(); ++i)
    std::ranges::copy(model.classes[i].weights, weights[i].begin());
  const int reach = model.window / 2;
  const Buffer histograms = run.scratch.take({classes.width + 2 * reach, 1, slots});
  const MutablePixels columns = histograms.mutable_pixels();
  std::fill_n(columns.data, columns.row_values(), 0);
  std::vector<int> sources(columns.width);
  for (int x = 0; x < columns.width; ++x) sources[x] = with_codes(x - reach, classes.width);
  const auto count_row = [&](int y, int change) {
    for (int ring = 0; ring < texture_rings; ++ring) {
      const std::uint8_t* row = codes[ring].row(with_codes(y, classes.height));
      std::uint8_t* counts = columns.data + first_texture_bin(ring);
      for (const int source : sources) {
        counts[row[source]] += change;
        counts += slots;
      }
    }
  };
  for (int y = begin - reach; y < begin + reach; ++y) count_row(y, 1);
  for (int y = begin; y < end && !run.stop.stop_requested(); ++y) {
    count_row(y + reach, 1);
    classify_row(model, weights, columns.read_only(), classes.width, classes.row(y));
    count_row(y - reach, -1);
  }
}

}  // namespace
}  // namespace ks::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ks::cpu {

HWY_EXPORT(classify_band);

std::array<Buffer, texture_rings> texture_codes(Pixels grey, int threads, BufferPool& scratch) {
  std::array<Buffer, texture_rings> codes;
  for (int ring = 0; ring < texture_rings; ++ring) {
    codes[ring] = scratch.take({grey.width, grey.height});
    lbp_codes(texture_ring(ring), grey, codes[ring], threads, scratch);
  }
  return codes;
}

void texture_simd(const Run& run) {
  const TextureModel* model = run.parameters.as<TextureParameters>().classes();
  if (model == nullptr) return texture_textbook(run);
  const auto codes = texture_codes(run.input.pixels(), run.threads, run.scratch);
  const RingCodes views{codes[0].pixels(), codes[1].pixels(), codes[2].pixels()};
  const MutablePixels classes = run.outputs[0].mutable_pixels();
  for_each_band({.pass = "classify", .count = classes.height, .halo = model->window / 2}, run.threads,
                [&](int begin, int end) {
                  HWY_DYNAMIC_DISPATCH(classify_band)(*model, views, classes, begin, end, run);
                });
}

}  // namespace ks::cpu
#endif
