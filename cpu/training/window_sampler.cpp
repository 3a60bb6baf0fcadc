#include "cpu/training/window_sampler.h"

#include <bit>
#include "core/learning/suppression.h"
#include "cpu/simd/stages.h"
#include "cpu/training/detector_shape.h"

namespace ks::cpu {

WindowSampler::WindowSampler(const Detector& detector, const Buffer& picture, int threads)
    : detector_(detector), threads_(threads), taps_(taps_of(detector.layout)) {
  const auto side = static_cast<unsigned>(std::max(picture.shape().width, picture.shape().height));
  octaves_ = halved_octaves(picture, static_cast<int>(std::bit_width(side)) + 1, threads, pool_);
}

std::vector<std::uint8_t> WindowSampler::features(const Sampling& window) {
  return window_features(detector_.layout, taps_, octaves_.at(window.octave).pixels(), window, pool_);
}

Box WindowSampler::box_of(const Sampling& window) const {
  return object_box(window, detector_.layout.pixels(), detector_.object, size());
}

Sampling WindowSampler::on_box(const Box& box, bool mirrored) const {
  const double scale = scale_for(detector_, box);
  return sampling_around(box.x + box.width / 2.0, box.y + box.height / 2.0, mirrored ? -scale : scale, scale,
                         detector_.layout.pixels());
}

Sampling WindowSampler::near_box(const Box& box, bool mirrored, Dice& dice) const {
  const double scale = scale_for(detector_, box) * std::pow(pyramid_step, dice.around(0.6));
  const double x = box.x + box.width / 2.0 + dice.around(detector_.layout.cell * scale / 2);
  const double y = box.y + box.height / 2.0 + dice.around(detector_.layout.cell * scale / 2);
  return sampling_around(x, y, mirrored ? -scale : scale, scale, detector_.layout.pixels());
}

Sampling WindowSampler::anywhere(Dice& dice) const {
  const auto [width, height] = size();
  const Size object = detector_.object;
  const double largest = std::min(1.0 * width / object.width, 1.0 * height / object.height);
  const double least = std::min(1.0 * detector_.smallest / object.height, largest);
  const double scale = least * std::pow(largest / least, std::pow(dice.between(0, 1), 2));
  const double x = (width + dice.around(width - 0.8 * scale * object.width)) / 2;
  const double y = (height + dice.around(height - 0.8 * scale * object.height)) / 2;
  return sampling_around(x, y, scale, scale, detector_.layout.pixels());
}

Pyramid WindowSampler::pyramid_around(const Box& place) const {
  constexpr double most_level_pixels = 8e6;
  const double pixels = most_level_pixels * std::pow(1.0 * detector_.smallest / detector_.object.height, 2);
  const auto [width, height] = size();
  const double shrink = std::min(std::sqrt(pixels / width / height), 1.0);
  const Size part{std::max(static_cast<int>(width * shrink), 1),
                  std::max(static_cast<int>(height * shrink), 1)};
  const int left = std::clamp(place.x + (place.width - part.width) / 2, 0, width - part.width);
  const int top = std::clamp(place.y + (place.height - part.height) / 2, 0, height - part.height);
  Pyramid pyramid = plan_pyramid(detector_, part);
  pyramid.picture = size();
  for (Level& level : pyramid.levels) {
    level.sampling.left += left << sampling_bits >> level.sampling.octave;
    level.sampling.top += top << sampling_bits >> level.sampling.octave;
  }
  return pyramid;
}

std::vector<Detection> WindowSampler::peaks(const Pyramid& pyramid, float threshold,
                                            const std::stop_token& stop) {
  const Buffer scores = pool_.take({pyramid.scores.width, pyramid.scores.height, 1, ValueType::f32});
  score_pyramid(detector_, pyramid, octaves_, scores.view<float>(), threads_, pool_, stop);
  return peaks_in(pyramid, scores.view<const float>(), threshold);
}

}  // namespace ks::cpu
