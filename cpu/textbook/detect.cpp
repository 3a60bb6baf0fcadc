#include "core/operations/detect.h"

#include "core/learning/suppression.h"
#include "core/learning/window_features.h"
#include "cpu/bands.h"
#include "cpu/kernels.h"

namespace ks::cpu {
namespace {

void score_level(const Run& run, const Detector& detector, const Level& level, Pixels octave,
                 View<float> scores) {
  const Buffer features = block_features(detector.layout, octave, level.sampling, level.cells);
  const Pixels blocks = features.pixels();
  const std::vector<Tap> taps = taps_of(detector.layout);
  for_each_row(level.windows.height, run.threads, [&](int y) {
    for (int x = 0; x < level.windows.width && !run.stop.stop_requested(); ++x) {
      int sum = 0;
      const std::int8_t* weight = detector.weights.data();
      for (const Tap& tap : taps) sum += *weight++ * blocks(x + tap.column, y + tap.row, tap.plane);
      scores(x, level.first_row + y) = window_score(sum, detector.unit, detector.bias);
    }
  });
}

}  // namespace

void detect_textbook(const Run& run) {
  const auto& detect = run.parameters.as<DetectParameters>();
  const Pyramid pyramid = detect.pyramid(run.input.shape().size());
  const std::vector<Buffer> octaves = octaves_of(run.input, pyramid.octaves());
  const auto scores = run.outputs[Detections::scores_output].view<float>();
  for (int y = 0; y < scores.height; ++y) std::fill_n(scores.row(y), scores.width, no_score);
  for (const Level& level : pyramid.levels) {
    if (run.stop.stop_requested()) return;
    score_level(run, *detect.detector(), level, octaves[level.sampling.octave].pixels(), scores);
  }
  store_detections(suppressed(peaks_in(pyramid, scores.read_only(), static_cast<float>(detect.threshold))),
                   run.outputs);
}

}  // namespace ks::cpu
