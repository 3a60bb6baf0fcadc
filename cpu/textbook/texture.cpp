#include "core/operations/texture.h"

#include "core/learning/texture_features.h"
#include "cpu/bands.h"
#include "cpu/kernels.h"

namespace ks::cpu {

void texture_textbook(const Run& run) {
  const TextureModel* model = run.parameters.as<TextureParameters>().classes();
  const Pixels input = run.input.pixels();
  const MutablePixels classes = run.outputs[0].mutable_pixels();
  if (model == nullptr) {
    for (int y = 0; y < input.height; ++y) std::fill_n(classes.row(y), input.width, 0);
    return;
  }

  const Buffer bin_buffer = run.scratch.take({input.width, input.height, texture_rings});
  const MutablePixels bins = bin_buffer.mutable_pixels();
  const std::array rings{lbp_ring(texture_ring(0)), lbp_ring(texture_ring(1)), lbp_ring(texture_ring(2))};
  for_each_row({.pass = "compare the rings", .count = input.height, .halo = texture_rings}, run, [&](int y) {
    for (int x = 0; x < input.width; ++x) {
      for (int ring = 0; ring < texture_rings; ++ring)
        bins(x, y, ring) =
            static_cast<std::uint8_t>(first_texture_bin(ring) + lbp_at(rings[ring], input, x, y));
    }
  });

  const int reach = model->window / 2;
  for_each_row({.pass = "classify", .count = input.height, .halo = reach}, run, [&](int y) {
    TextureCounts counts{};
    const auto count_column = [&](int x, int change) {
      for (int dy = -reach; dy <= reach; ++dy) {
        const std::uint8_t* pixel = &bins(with_codes(x, input.width), with_codes(y + dy, input.height));
        for (int ring = 0; ring < texture_rings; ++ring) counts[pixel[ring]] += change;
      }
    };
    for (int x = -reach; x < reach; ++x) count_column(x, 1);
    for (int x = 0; x < input.width; ++x) {
      count_column(x + reach, 1);
      classes(x, y) = static_cast<std::uint8_t>(best_class(*model, counts).label);
      count_column(x - reach, -1);
    }
  });
}

}  // namespace ks::cpu
