#include "core/operations/pattern.h"

#include "cpu/bands.h"
#include "cpu/kernels.h"

namespace ks::cpu {

void pattern_textbook(const Run& run) {
  const TestPattern pattern = test_pattern(run.parameters.as<PatternParameters>(), run.input.shape().size());
  const MutablePixels output = run.outputs[0].mutable_pixels();
  for_each_row({"draw", output.height}, run, [=](int y) {
    for (int x = 0; x < output.width; ++x) output(x, y) = pattern_at(pattern, x, y);
  });
}

}  // namespace ks::cpu
