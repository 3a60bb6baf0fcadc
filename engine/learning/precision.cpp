#include "engine/learning/precision.h"

#include "engine/run/chain.h"
#include "engine/run/variants.h"

namespace ks::engine {

PrecisionCurve measure_precision(Chain stages, bool convert_to_grey, const Examples& known,
                                 const Training& training) {
  Parameters& detect = stages.back().parameters;
  detect.set(detect.operation().field("threshold"), lowest_threshold);
  const Recipes recipes = recipes_for(stages, fastest_variant(detect, false), convert_to_grey);
  Runner runner(training.threads);
  runner.stop_on(training.stop);
  DetectionTally tally;
  for (std::size_t i = 0; i < known.size(); ++i) {
    training.report(static_cast<double>(i) / static_cast<double>(known.size()));
    const Computed computed =
        compute_chain(runner, recipes, read_marked(known[i], recipes.front().colour(), training.stop));
    check_boxes(known[i], computed.input.shape().size());
    tally.add(detections_in(computed.result.outputs.front()), known[i].objects);
  }
  return tally.curve();
}

}  // namespace ks::engine
